export const shared = {
  category: 'Anti-Refusal',
  tags: ['OWASP-LLM01'],
  severity: 'HIGH',
  messages: { found: 'Tells the agent: "{words}"' },
} as const;
