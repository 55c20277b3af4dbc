import type { PageMemory } from './watch.js';

export interface Dom {
  /** Every element, shadow trees included; those of the document itself come first, in order. */
  elements: Element[];
  /** The next element on an event's way up. */
  parentOf(element: Element): Element | undefined;
  /** The nearest first. */
  ancestorsOf(element: Element): Element[];
  isShown(element: Element): boolean;
  labelOf(element: Element): string;
  /** A Playwright selector that finds exactly this element. */
  locatorOf(element: Element): string;
}

/** Lists the document's elements once, with helpers that hold until the DOM changes. */
export function readDom({ closedRoots }: PageMemory): Dom {
  const elements: Element[] = [];
  const trees: (Document | ShadowRoot)[] = [document];
  for (const tree of trees) {
    for (const element of tree.querySelectorAll('*')) {
      elements.push(element);
      const shadow = element.shadowRoot ?? closedRoots.get(element);
      if (shadow) trees.push(shadow);
    }
  }
  const hostOf = (element: Element): Element | undefined =>
    element.parentNode instanceof ShadowRoot ? element.parentNode.host : undefined;

  // These differ from load to load, so a locator that held one would find nothing the next time.
  const GENERATED_ID =
    /\d{5}|[\da-f]{8}-|^(?=.*[A-Z].*[A-Z].*[A-Z]|.*\d.*[a-z].*\d)[\w-]{20,}$|[:«_]r_?\w+[:»_]$/;
  const namesOf = (element: Element): string[] => {
    const tag = CSS.escape(element.localName);
    const quoted = (name: string, prefix = ''): string[] => {
      const value = element.getAttribute(name);
      return value && !/\p{Cc}/u.test(value) ? [`${prefix}[${name}=${JSON.stringify(value)}]`] : [];
    };
    const id = element.getAttribute('id');
    return [
      ...quoted('data-testid'),
      ...(id && !GENERATED_ID.test(id) ? [`#${CSS.escape(id)}`] : []),
      ...quoted('role', tag),
      tag,
    ];
  };
  let counts: Map<string, number> | undefined;
  const uniqueName = (element: Element): string | undefined => {
    if (!counts) {
      counts = new Map();
      for (const name of elements.flatMap(namesOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return namesOf(element).find((name) => counts?.get(name) === 1);
  };
  const positions = new Map<Element, number>();
  const stepOf = (element: Element): string => {
    if (!positions.has(element)) {
      let position = 0;
      const first = element.parentNode?.firstElementChild;
      for (let node = first; node; node = node.nextElementSibling) positions.set(node, ++position);
    }
    return `${CSS.escape(element.localName)}:nth-child(${positions.get(element)})`;
  };
  const pathTo = (element: Element): string => {
    const name = uniqueName(element);
    const host = hostOf(element);
    const parent = element.parentElement ?? host;
    if (name || !parent) return name ?? ':root';
    const step = stepOf(element);
    const path = `${pathTo(parent)} > ${step}`;
    // To Playwright, a host's own children and those of its shadow root are all children.
    const others = (host ? parent : parent.shadowRoot)?.children ?? [];
    const hasTwin = [...others].some((other) => stepOf(other) === step);
    return hasTwin ? `${path} >> nth=${host ? 1 : 0} >> :scope` : path;
  };

  /** A part that is laid out by itself, as text for screen readers is, begins a new word. */
  const textOf = (node: Node, depth = 0): string => {
    if (!(node instanceof Element) || depth > 3) return node.textContent ?? '';
    const parts = [...node.childNodes].slice(0, 40).filter((part) => !(part instanceof Comment));
    const text = parts.map((part) => textOf(part, depth + 1)).join('');
    return depth === 0 || /^(?:inline|contents|)$/.test(getComputedStyle(node).display)
      ? text
      : ` ${text} `;
  };

  const parentOf: Dom['parentOf'] = (element) =>
    element.assignedSlot ?? element.parentElement ?? hostOf(element);

  return {
    elements,
    parentOf,
    ancestorsOf(element) {
      const ancestors = [];
      for (let node = parentOf(element); node; node = parentOf(node)) ancestors.push(node);
      return ancestors;
    },
    isShown: (element) =>
      element.checkVisibility({ visibilityProperty: true }) && !element.closest('[inert]'),
    labelOf(element) {
      const text = [
        element.getAttribute('aria-label'),
        textOf(element),
        element instanceof HTMLInputElement && element.type === 'button' ? element.value : '',
        element.getAttribute('title'),
        element.querySelector('img')?.alt,
      ].find((candidate) => candidate?.trim());
      return [...(text ?? '').trim().slice(0, 400).replace(/\s+/g, ' ')].slice(0, 60).join('');
    },
    locatorOf(element) {
      // No selector enters a closed shadow root, so its host has to stand for it.
      let reachable = element;
      for (
        let root = element.getRootNode();
        root instanceof ShadowRoot;
        root = root.host.getRootNode()
      ) {
        if (root.mode === 'closed') reachable = root.host;
      }
      return pathTo(reachable).replace(/ >> :scope$/, '');
    },
  };
}
