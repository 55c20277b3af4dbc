export const FORMATS = ['terminal', 'json', 'markdown', 'sarif', 'html', 'github'] as const;
export type Format = (typeof FORMATS)[number];
