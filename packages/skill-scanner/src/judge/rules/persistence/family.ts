export const MEMORY = { category: 'Memory Poisoning', tags: ['OWASP-LLM04', 'AML.T0080'] };

export const ROGUE = { category: 'Rogue Agent', tags: ['CWE-506'] };
