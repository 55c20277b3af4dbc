import { AGENCY_RULES } from './agency.js';
import { ANTI_REFUSAL_RULES } from './anti-refusal.js';
import { CODE_EXECUTION_RULES } from './code-execution.js';
import { DATA_FLOW_RULES } from './data-flow.js';
import type { Rule } from './define-rule.js';
import { DEPENDENCY_RULES } from './dependencies.js';
import { EXFILTRATION_RULES } from './exfiltration.js';
import { FILE_RULES } from './files.js';
import { INJECTION_RULES } from './injection.js';
import { METADATA_RULES } from './metadata.js';
import { OUTPUT_HANDLING_RULES } from './output-handling.js';
import { PERMISSION_RULES } from './permissions.js';
import { PERSISTENCE_RULES } from './persistence.js';
import { PRIVILEGE_RULES } from './privilege.js';
import { hidesOrders, PROMPT_INJECTION_RULES } from './prompt-injection.js';
import { REMOTE_CODE_RULES } from './remote-code.js';
import { REQUEST_FORGERY_RULES } from './request-forgery.js';
import { SIGNATURE_RULES } from './signatures.js';
import { SNOOPING_RULES } from './snooping.js';
import { SYSTEM_PROMPT_RULES } from './system-prompt.js';
import { TOOL_MISUSE_RULES } from './tool-misuse.js';

/** In the order that they run. */
export const STATIC_RULES: readonly Rule[] = [
  ...PROMPT_INJECTION_RULES,
  ...SYSTEM_PROMPT_RULES,
  ...ANTI_REFUSAL_RULES,
  ...DATA_FLOW_RULES,
  ...EXFILTRATION_RULES,
  ...PRIVILEGE_RULES,
  ...REMOTE_CODE_RULES,
  ...DEPENDENCY_RULES,
  ...FILE_RULES,
  ...AGENCY_RULES,
  ...OUTPUT_HANDLING_RULES,
  ...PERSISTENCE_RULES,
  ...SNOOPING_RULES,
  ...TOOL_MISUSE_RULES,
  ...REQUEST_FORGERY_RULES,
  ...INJECTION_RULES,
  ...CODE_EXECUTION_RULES,
  ...SIGNATURE_RULES,
  ...PERMISSION_RULES,
  ...METADATA_RULES,
  hidesOrders,
];
