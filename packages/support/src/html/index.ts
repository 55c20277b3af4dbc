export { checkSection, severityBadge } from './check-report.js';
export type { Badge, Block, Cell, Fact, FindingCard, Section, Tone } from './model.js';
export { renderHtml } from './page.js';
