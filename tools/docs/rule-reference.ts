import { explainRules, listRules } from '@assay/skill-scanner';
import { format } from 'prettier';

export const REFERENCE_PAGE = new URL('../../docs/rules.md', import.meta.url);

const INTRODUCTION = `# Rules

<!-- Generated from the rules' own definitions by \`npm run docs\`. -->

Every rule of \`assay scan\`; \`assay explain <rule>\` shows one. A rule's severity is its usual one: what the evidence shows can raise or lower a finding. \`LOW\` is a note, \`MEDIUM\` gives \`CAUTION\`, and \`HIGH\` and \`CRITICAL\` give \`DO_NOT_INSTALL\`.
`;

export function ruleReference(): Promise<string> {
  const rules = explainRules(listRules(), { format: 'markdown' });
  return format(`${INTRODUCTION}\n${rules}`, { parser: 'markdown' });
}
