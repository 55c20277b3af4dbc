import type { LinkFact } from './evidence.js';

/** What a field holds, and what it accepts. */
export interface FieldFact {
  type: string;
  /** Its name, placeholder, `autocomplete` and the like, which say what it is for. */
  purpose: string;
  /** Its name, which the radio buttons of one choice share. */
  group: string;
  /** Whether it needs no value from us: it has text, a choice or a tick. */
  isFilled: boolean;
  value: string;
  required: boolean;
  placeholder?: string;
  min?: string;
  max?: string;
  step?: string;
  pattern?: string;
  minLength?: number;
  maxLength?: number;
  /** The labels of the options that can be chosen, and are not now. */
  options?: string[];
}

/** Something on a page that a user can operate. */
export interface Operable {
  /** The same in each load of the page, and for the like rows of a list. */
  key: string;
  /** Shared by the controls at one place of a list, whatever their labels. */
  list?: string;
  kind: 'button' | 'link' | 'toggle' | 'select' | 'text' | 'file';
  /** `covered` is behind an overlay, or slid out of the window. */
  state: 'ready' | 'disabled' | 'covered';
  locator: string;
  role: string;
  label: string;
  /** Its text without the parts that only a screen reader gets. */
  shownLabel?: string;
  /** Its id, classes and target: all that an icon without a label says of itself. */
  hints: string;
  /** The text of the dialog that it answers. */
  question?: string;
  /** The selected tab or current page, which has nothing left to do. */
  isCurrent: boolean;
  /** Whether it answers only to a double click. */
  needsDoubleClick: boolean;
  /** What it answers to, if not to a click: a card may take focus, show a menu or be dragged. */
  needs?: 'key' | 'hover' | 'drag';
  /** Where it can be dropped, with what that place says of itself. */
  dropZone?: { locator: string; hints: string };
  /** Numbers the form, or the part of the page that serves as one. */
  form?: number;
  /** Whether that is a real `form` element. */
  inForm: boolean;
  submits: boolean;
  /** Whether a handler for pressing or changing it sits on the element itself, or one for typing around it. */
  hasHandler: boolean;
  takesKeys: boolean;
  /** Whether a field has a handler that runs only when it is left. */
  hearsLeaving?: boolean;
  /** Whether something around a field, such as its form or dialog, handles keys. */
  keysReachParent?: boolean;
  /** Whether something around a field, or the page itself, waits for Enter. */
  enterIsHeard?: boolean;
  /** False for plain content that merely listens, such as a panel that stops a click. */
  looksOperable: boolean;
  /** It is in a header, menu or footer, which other pages repeat. */
  isSiteWide: boolean;
  link?: LinkFact;
  field?: FieldFact;
}

/** All that can be operated in one state of a page. */
export interface Surface {
  url: string;
  /** Equal for states that differ only in numbers and in how many rows a list has. */
  shape: string;
  /** Changes when the page stores something. */
  stored: string;
  hasFrames: boolean;
  controls: Operable[];
}
