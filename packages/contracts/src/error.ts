export type AssayErrorCode = 'usage' | 'input' | 'limit' | 'environment';

export interface AssayErrorOptions extends ErrorOptions {
  /** What the user can do next. */
  hint?: string;
}

/** A check could not run. The message names the cause and the place; anything else thrown is a bug. */
export class AssayError extends Error {
  override readonly name: string = 'AssayError';
  readonly code: AssayErrorCode;
  readonly hint: string | undefined;

  constructor(code: AssayErrorCode, message: string, options: AssayErrorOptions = {}) {
    super(message, options);
    this.code = code;
    this.hint = options.hint;
  }
}
