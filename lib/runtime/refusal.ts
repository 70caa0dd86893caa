export const REFUSAL_STATUS = {
  invalid_input: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unsupported_media_type: 415,
  rate_limited: 429,
  model_unavailable: 502,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

/**
 * An expected "no". The message is for the caller and may quote their input; `reason` is for the audit log
 * and must be a fixed word.
 */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly reason: string;

  constructor(code: RefusalCode, message: string, options: { reason?: string; cause?: unknown } = {}) {
    super(message, options);
    this.name = "Refusal";
    this.code = code;
    this.reason = options.reason ?? code;
  }
}

/** Row-level security hides another workspace's rows, so a foreign id and a missing id both end here. */
export function found<T>(row: T | undefined, noun: string): T {
  if (row === undefined) throw new Refusal("not_found", `There is no such ${noun}.`);
  return row;
}
