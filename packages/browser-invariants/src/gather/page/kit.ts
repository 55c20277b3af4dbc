import { ADAPTERS } from '../../adapters/index.js';
import { WIDGET_ROLES } from '../../model/candidates.js';
import { classifier } from './classify.js';
import { readDom } from './dom.js';
import { watchEffects } from './effects.js';
import { readField } from './fields.js';
import { formFinder } from './forms.js';
import { handlerReader } from './handler-code.js';
import { handlerFinder } from './handlers.js';
import { likeness } from './likeness.js';
import { readLink } from './link.js';
import { findSpinners } from './spinners.js';
import { BUSY_SIGNALS, watchPage } from './watch.js';

/** The functions and constants that scripts share, passed to each as its first argument. */
export const KIT = {
  watchPage,
  readDom,
  readLink,
  findSpinners,
  classifier,
  formFinder,
  handlerFinder,
  handlerReader,
  watchEffects,
  readField,
  likeness,
  adapters: ADAPTERS,
  busySignals: BUSY_SIGNALS,
  widgetRoles: WIDGET_ROLES,
};

export type Kit = typeof KIT;
