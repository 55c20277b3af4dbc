export { checkSection, severityBadge } from './check-report.js';
export {
  part,
  type Badge,
  type Block,
  type Fact,
  type FindingCard,
  type Section,
  type Tone,
} from './model.js';
export { renderHtml } from './page.js';
