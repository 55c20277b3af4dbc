/**
 * The page's only script. It hides and opens what is already there, and writes no markup.
 * An `.item` is what a filter keeps or hides, and a `.group` goes when nothing in it is left.
 */
export const FILTER_SCRIPT = String.raw`
const bar = document.querySelector('.filters');
const input = bar?.querySelector('input');
const buttons = [...document.querySelectorAll('.filters button')];
const isPressed = (button) => button.getAttribute('aria-pressed') === 'true';
const MOST_OPENED = 10;
let tree;
let opened = [];

// An item is also found by the headings above it, such as its skill's name.
function index(parent, headings) {
  return [...parent.children].flatMap((element) => {
    const has = (name) => element.classList.contains(name);
    const textOf = (node) => headings + ' ' + node.textContent.toLowerCase();
    if (has('item')) return { element, text: textOf(element), severity: element.dataset.severity };
    if (has('figures')) return { element, children: [] };
    if (!has('group')) return index(element, headings);
    if (!has('part')) return { element, children: index(element, headings) };
    const children = index(element, textOf(element.querySelector('.title')));
    return children.length > 0 ? { element, children } : { element, text: textOf(element) };
  });
}

function filter() {
  tree ??= index(document.querySelector('main'), '');
  const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
  const severities = buttons.filter(isPressed).map((button) => button.value);
  const active = words.length + severities.length > 0;
  const matches = ({ text, severity }) =>
    (severities.length === 0 || severities.includes(severity)) &&
    words.every((word) => text.includes(word));

  for (const fold of opened) fold.open = false;
  opened = [];
  const show = (nodes) => nodes.reduce((sum, node) => {
    const { element, children } = node;
    // Decided on the way down, so that what is inside cannot use up the allowance.
    const mayOpen = active && children && element.open === false && opened.length < MOST_OPENED;
    const count = children ? show(children) : Number(matches(node));
    element.toggleAttribute('hidden', active && count === 0);
    if (mayOpen && count > 0) {
      element.open = true;
      opened.push(element);
    }
    return sum + count;
  }, 0);
  const count = show(tree);
  const result = count === 1 ? '1 match' : (count ? count.toLocaleString('en') : 'No') + ' matches';
  bar.querySelector('output').textContent = active ? result : '';
}

if (bar) {
  bar.hidden = false;
  input.addEventListener('input', filter);
  for (const button of buttons) {
    button.addEventListener('click', () => {
      button.setAttribute('aria-pressed', String(!isPressed(button)));
      filter();
    });
  }
  addEventListener('keydown', (event) => {
    if (event.key === '/' && event.target !== input && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      input.focus();
    } else if (event.key === 'Escape') {
      input.value = '';
      for (const button of buttons) button.setAttribute('aria-pressed', 'false');
      filter();
    }
  });
}
`;
