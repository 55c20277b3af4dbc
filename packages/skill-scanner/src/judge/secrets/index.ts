export { findSecrets, maskSecrets } from './secrets.js';
