export const FORMATS = ['terminal', 'json', 'markdown', 'sarif', 'github'] as const;
export type Format = (typeof FORMATS)[number];
