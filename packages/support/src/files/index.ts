export { describeCause, errorCode } from './system-error.js';
export { writeFileAtomic } from './write-atomic.js';
