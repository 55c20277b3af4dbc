import type { Dom } from './dom.js';

/** Finds the form that a control belongs to, or the part of the page that serves as one. */
export function formFinder(
  dom: Dom,
  { fields, buttons }: { fields: Element[]; buttons: Element[] },
  dialogOf: (element: Element) => Element | undefined,
): (control: Element) => Element | undefined {
  const LEVELS = 4;
  const ownFormOf = (element: Element): Element | undefined =>
    (element as HTMLInputElement).form ?? element.closest('form') ?? undefined;
  const withButtons = new Set(buttons.flatMap((button) => dom.ancestorsOf(button)));
  const sendable = new Set(
    buttons.filter((each) => each.matches(':is(button:not([type]), [type=submit])')).map(ownFormOf),
  );

  // Fields belong with the nearest button, also if their `form` has none, as in a card with a footer.
  const formsByHolder = new Map<Element, Element>();
  for (const field of fields) {
    const form = ownFormOf(field);
    if (form && sendable.has(form)) continue;
    const holder = dom.ancestorsOf(field).find((node) => withButtons.has(node));
    if (holder && !formsByHolder.has(holder)) formsByHolder.set(holder, form ?? holder);
  }

  return (control) => {
    const own = ownFormOf(control);
    if (own) return own;
    // However a dialog is laid out, its buttons are for all of its fields.
    const dialog = dialogOf(control);
    const [form, other] = dialog?.querySelectorAll('form') ?? [];
    if (dialog && !control.closest('li, tr') && !other && !(form && sendable.has(form)))
      return form ?? dialog;
    for (const node of dom.ancestorsOf(control).slice(0, LEVELS)) {
      if (formsByHolder.has(node)) return formsByHolder.get(node);
      if (node === dialog || node.matches('li, tr')) break;
    }
    return undefined;
  };
}
