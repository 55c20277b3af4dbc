import type { Operable, Surface } from '../../model/surface.js';
import type { Kit } from './kit.js';

/** Lists what a user could operate now, and remembers each element under its locator. */
export async function readSurface(kit: Kit): Promise<Surface> {
  const FIELD = `input:not([type=hidden], [type=button], [type=submit], [type=reset], [type=image]),
    select, textarea, [contenteditable]:not([contenteditable=false])`;
  const CONTROL = `${FIELD}, a[href], button, input:not([type=hidden]), summary, [role=button],
    [role=link], [role=checkbox], [role=radio], [role=switch], [role=tab], [role^=menuitem],
    [role=option], [role=combobox], [role=treeitem]`;
  const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal';
  const PRESS = /^(?:click|(?:mouse|pointer)(?:down|up))$/;
  const USE = /^(?:click|dblclick|(?:mouse|pointer)(?:down|up)|change|input|submit)$/;
  const HOVER = /^(?:mouse|pointer)(?:enter|over)$/;
  const SITE_WIDE = 'header, footer, nav, [role=banner], [role=navigation], [role=contentinfo]';
  /** What a development server adds to a page. Its buttons restart the server or open an editor. */
  const TOOLING = `nextjs-portal, vite-error-overlay, astro-dev-toolbar, #nuxt-devtools-container,
    #__vue-devtools-container__, #webpack-dev-server-client-overlay, #djDebug, .sf-toolbar,
    .phpdebugbar, .tsqd-parent-container, .TanStackRouterDevtools`;

  // What a panel shows must not depend on how far it has slid in.
  const moving = document
    .getAnimations()
    .filter((each) => each.playState === 'running' && each.playbackRate !== 0)
    .filter(({ effect }) => Number(effect?.getComputedTiming().endTime) <= 1000);
  for (const animation of moving) animation.finish();
  if (moving.length > 0) await new Promise(requestAnimationFrame);

  // An overlay that shows an error would also cover the app.
  for (const tool of document.querySelectorAll<HTMLElement>(TOOLING)) {
    tool.style.setProperty('display', 'none', 'important');
  }

  const memory = kit.watchPage(kit.busySignals);
  const dom = kit.readDom(memory);
  const adapters = kit.adapters.map((create) => create());
  const like = kit.likeness(dom);
  const { codeOf } = kit.handlerReader(adapters, memory);
  const shown = dom.elements.filter((element) => dom.isShown(element));
  const tidy = (text?: string | null): string => (text ?? '').replace(/\s+/g, ' ').trim();
  const within = (outer: Element, inner?: Element): boolean =>
    inner !== undefined && (inner === outer || within(outer, dom.parentOf(inner)));

  /** A tick box that is styled away is operated through its label. */
  const handleOf = (element: Element): Element | undefined => {
    const { width, height } = element.getBoundingClientRect();
    const isSeen = dom.isShown(element) && width > 1 && height > 1;
    if (!element.matches('input:is([type=checkbox], [type=radio])')) {
      return isSeen ? element : undefined;
    }
    const [label] = [...((element as HTMLInputElement).labels ?? [])].filter((l) => dom.isShown(l));
    const isClear = isSeen && element.checkVisibility({ opacityProperty: true });
    return isClear ? element : (label ?? (isSeen ? element : undefined));
  };
  const looksClickable = (element?: Element): boolean =>
    element !== undefined && getComputedStyle(element).cursor === 'pointer';
  const isRoot = (element: Element): boolean =>
    element.matches('html, body, #root, #app') || adapters.some((each) => each.isRoot?.(element));
  const isScripted = (element: Element): boolean => {
    if (isRoot(element) || element.matches('option')) return false;
    if (element.parentElement?.closest(CONTROL)) return false;
    if (element instanceof HTMLLabelElement && element.control) return false;
    const pointer = looksClickable(element) && !looksClickable(dom.parentOf(element));
    const wraps = element.querySelector(CONTROL) !== null;
    // A listener on something that holds controls is most often there to serve those.
    return wraps
      ? pointer && codeOf(element, PRESS).length > 0
      : pointer || codeOf(element, /^(?:dbl)?click$/).length > 0;
  };
  let zones: Element[] | undefined;
  /** Another list if there is one, since a drop where it lies may rightly change nothing. */
  const dropZoneOf = (dragged: Element): Element | undefined => {
    zones ??= shown.filter(
      (each) => !isRoot(each) && codeOf(each, /^(?:drop|dragover)$/).length > 0,
    );
    const others = zones.filter((zone) => !within(dragged, zone));
    return others.find((zone) => !within(zone, dragged)) ?? others.at(-1);
  };
  const isPressed = (each: Element): boolean =>
    each.matches(CONTROL) || (dom.isShown(each) && isScripted(each));
  const otherUseOf = (each: Element): Operable['needs'] => {
    if (isRoot(each)) return undefined;
    if (each.matches('[tabindex]:not([tabindex^="-"])') && codeOf(each, /^key/).length > 0)
      return 'key';
    if (each.matches('[draggable=true]') && dropZoneOf(each)) return 'drag';
    // A click on a control inside it moves the pointer there anyway.
    const hearsPointer = !each.closest(CONTROL) && codeOf(each, HOVER).length > 0;
    return hearsPointer && !each.querySelector(CONTROL) ? 'hover' : undefined;
  };
  const found = dom.elements
    .filter((each) => isPressed(each) || (dom.isShown(each) && otherUseOf(each)))
    .filter((each) => !each.matches(':is(input, textarea)[readonly], option'))
    // Such a button is only the look of its link.
    .filter((each) => !each.matches('a[href] > button') || codeOf(each, USE).length > 0)
    .flatMap((element) => {
      const handle = handleOf(element);
      return handle ? [{ element, handle }] : [];
    });

  const modal = document.querySelector(':modal');
  const overlay = document.elementsFromPoint(innerWidth / 2, innerHeight / 2).find((element) => {
    const { width, height } = element.getBoundingClientRect();
    const fills = width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
    return fills && getComputedStyle(element).position === 'fixed';
  });
  const isCovered = (element: Element): boolean => {
    if (modal) return !within(modal, element);
    if (getComputedStyle(element).pointerEvents === 'none') return true;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    if (x >= 0 && y >= 0 && x < innerWidth && y < innerHeight) {
      if (!overlay || within(overlay, element)) return false;
      return !element.contains((element.getRootNode() as Document).elementFromPoint(x, y));
    }
    for (let node: Element | undefined = element; node; node = dom.parentOf(node)) {
      const { position, overflow } = getComputedStyle(node);
      const scrolls = node.scrollHeight > node.clientHeight || node.scrollWidth > node.clientWidth;
      if (scrolls && /auto|scroll/.test(overflow) && x >= 0 && x < innerWidth) return false;
      if (position === 'fixed') return true;
    }
    return right + scrollX <= 0 || overlay !== undefined;
  };

  const nameOf = (element: Element): string => {
    const root = element.getRootNode() as Document;
    const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
    const [label] = (element as HTMLInputElement).labels ?? [];
    const ownText = [...(label?.childNodes ?? [])].filter((node) => !node.contains(element));
    const names = [
      ids.map((id) => root.getElementById(id)?.textContent).join(' '),
      element.getAttribute('aria-label'),
      element.matches('button') ? '' : ownText.map((node) => node.textContent).join(''),
      element.matches(FIELD)
        ? ''
        : element.getAttribute('value') && element.matches('input')
          ? element.getAttribute('value')
          : dom.labelOf(element),
      ...['placeholder', 'title', 'name'].map((name) => element.getAttribute(name)),
      element.matches('input[type=submit]:not([value])') ? 'Submit' : '',
    ];
    return [...(names.map(tidy).find(Boolean) ?? '')].slice(0, 60).join('');
  };

  const hintsOf = (element: Element, icon?: Element | null): string =>
    [
      ...['id', 'class', 'title', 'data-testid', 'data-action'].map((n) => element.getAttribute(n)),
      ...['class', 'data-testid'].map((name) => icon?.getAttribute(name)),
    ]
      .join(' ')
      // A utility class such as `disabled:opacity-50` names a style, and not what it does.
      .replace(/\S+:\S+/g, '');
  /** What a drop zone says of itself, apart from its cards and buttons. */
  const purposeOf = (zone: Element): string => {
    const parts = [
      zone,
      ...zone.querySelectorAll(':not([draggable=true], button, :is([draggable=true], button) *)'),
    ];
    const texts = parts.flatMap(({ childNodes }) =>
      [...childNodes].filter((node) => node instanceof Text).map(({ data }) => data),
    );
    const icon = parts.find((part) => part.matches('i, svg, img'));
    return tidy([hintsOf(zone, icon), zone.ariaLabel, ...texts].join(' ')).slice(0, 500);
  };

  const allOf = (selector: string): Element[] =>
    found.flatMap(({ element }) => (element.matches(selector) ? element : []));
  const formOf = kit.formFinder(
    dom,
    { fields: allOf(FIELD), buttons: allOf('button, [role=button], [type=submit]') },
    (element) =>
      element.closest(DIALOG) ??
      (overlay?.contains(element) && !overlay.querySelector('main, nav') ? overlay : undefined),
  );

  const forms: Element[] = [];
  const repeats = new Map<Element | undefined, Map<string, number>>();
  memory.operables = new Map();
  const controls = found.map(({ element, handle }): Operable => {
    const field = kit.readField(element);
    const label = nameOf(element);
    const link = kit.readLink(dom, element);
    const isLink = link && !/^#!?$/.test(element.getAttribute('href')?.trim() ?? '');
    const tick = field && /^(?:checkbox|radio)$/.test(field.type);
    const kind: Operable['kind'] =
      isLink || element.matches('a[href]:not([href^="#"], [href^="javascript:" i])')
        ? 'link'
        : !field
          ? 'button'
          : tick
            ? 'toggle'
            : field.type === 'select' || field.type === 'file'
              ? field.type
              : 'text';
    const needs = isPressed(element) ? undefined : otherUseOf(element);
    const zone = element.matches('[draggable=true]') ? dropZoneOf(element) : undefined;
    const form = needs ? undefined : formOf(element);
    if (form && !forms.includes(form)) forms.push(form);
    const inForm =
      form instanceof HTMLFormElement && (form.contains(element) || element.hasAttribute('form'));
    const submits = inForm && /^(?:submit|image)$/.test((element as HTMLButtonElement).type);
    const target = element.getAttribute('formaction') ?? (submits && form.getAttribute('action'));

    const row = like.rowOf(element);
    const scope = element.closest(`${DIALOG}, form, fieldset, [role=tabpanel]`);
    const title = scope?.querySelector('h1, h2, h3, h4, legend');
    const code = codeOf(element, USE).join();
    const place = like.digest(
      like.withoutNumbers(
        [
          like.placeOf(element),
          scope && title && !like.rowOf(title) ? title.textContent : '',
          field ? `${field.type} ${element.getAttribute('name')}` : '',
          target || '',
          element.getAttribute('data-action'),
        ].join('|'),
      ) +
        // A handler that is written into a row names that row's record.
        (row?.matches('li, tr') ? like.withoutNumbers(code) : code) +
        (submits ? codeOf(form, /^submit$/).join() : ''),
    );
    // The like parts of a form are no list of data.
    const written = !row || ((kind === 'text' || kind === 'select') && !row.matches('li, tr'));
    const name = written ? like.withoutNumbers(label) : like.labelInRow(element, label);
    const base = `${place} ${needs && row ? '' : name}${field?.type === 'radio' ? field.value : ''}`;
    const counts = repeats.get(row) ?? new Map<string, number>();
    repeats.set(row, counts.set(base, (counts.get(base) ?? 0) + 1));

    const locator = dom.locatorOf(handle);
    memory.operables?.set(locator, { element, handle });
    const heardAbove = (events: RegExp): string[] =>
      kind === 'text'
        ? dom.ancestorsOf(element).flatMap((node) => (isRoot(node) ? [] : codeOf(node, events)))
        : [];
    const heard = (events: RegExp): string[] => [...codeOf(element, events), ...heardAbove(events)];
    const roles = { link: 'link', select: 'combobox', text: 'textbox', file: 'button' };
    return {
      key: `${base} ${counts.get(base)}`,
      list: row && place,
      ...{ kind, locator, label, link, field, inForm, submits },
      state: element.matches(':disabled, [aria-disabled="true"]')
        ? 'disabled'
        : isCovered(handle)
          ? 'covered'
          : 'ready',
      role:
        element.getAttribute('role') ??
        (kind === 'toggle' ? (field?.type ?? '') : kind === 'button' ? 'button' : roles[kind]),
      shownLabel: tidy(
        [...element.childNodes]
          .filter((part) => !(part instanceof Element) || handleOf(part))
          .map(({ textContent }) => textContent)
          .join(' '),
      ).slice(0, 60),
      hints: hintsOf(element, element.querySelector('i, svg, img')) + (target ? ` ${target}` : ''),
      question: tidy(element.closest<HTMLElement>(DIALOG)?.innerText).slice(0, 300) || undefined,
      isCurrent:
        (isLink && link.url === location.href) ||
        element.matches(
          `[aria-selected=true], [aria-current]:not([aria-current=false]), [aria-pressed=true],
         [role$=radio][aria-checked=true], [type=radio]:checked, .active, .selected, .active > *`,
        ),
      needsDoubleClick:
        codeOf(element, /^dblclick$/).length > 0 && codeOf(element, PRESS).length === 0,
      needs,
      dropZone: zone && {
        locator: dom.locatorOf(zone),
        hints: purposeOf(zone),
      },
      form: form && forms.indexOf(form),
      hasHandler: codeOf(element, USE).length + heardAbove(/^input$/).length > 0,
      takesKeys: codeOf(element, /^key/).length > 0,
      // React tells of a change at each key, under both names.
      hearsLeaving:
        kind === 'text' &&
        (codeOf(element, /^(?:blur|focusout)$/).length > 0 ||
          heard(/^change$/).some((each) => !heard(/^input$/).includes(each))),
      keysReachParent: heardAbove(/^key/).length > 0,
      // Many a page hears every key, so only a listener that names this one counts.
      enterIsHeard:
        kind === 'text' &&
        [...dom.ancestorsOf(element), document, window].some((node) =>
          codeOf(node as Element, /^key/, element).some((text) =>
            /['"`]Enter['"`]|[=\s]13\b/.test(text),
          ),
        ),
      looksOperable: element.matches(CONTROL) || looksClickable(element),
      isSiteWide: !element.closest('main, article') && element.closest(SITE_WIDE) !== null,
    };
  });

  const lines = new Set(controls.map(({ key, state }) => key + state));
  for (const element of shown) {
    if (like.rowOf(element)?.matches('li, tr, [role]')) continue;
    const texts = [...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
    const text = tidy(texts.map(({ textContent }) => textContent).join(''));
    // The number in a heading tells the steps of a form apart.
    const kept = element.matches('h1, h2, h3, legend') ? text : like.withoutNumbers(text);
    lines.add(like.placeOf(element) + (like.rowOf(element) ? '' : kept));
  }
  const stored = [{ ...localStorage }, { ...sessionStorage }, kit.watchEffects([]).databaseWrites];
  return {
    url: location.href,
    shape: like.digest([...lines].sort().join('\n')),
    stored: like.digest(JSON.stringify(stored)),
    hasFrames: shown.some((element) => element.matches('iframe')),
    controls,
  };
}
