/**
 * Free text that an outsider or a model wrote. It is an object with a private field, not a branded string,
 * so putting it in a prompt, a log line or a JSON reply throws.
 */
export class Untrusted {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  /** Import `reveal` from ./reveal instead: lint rules hold the list of modules that may. */
  static unseal(value: Untrusted): string {
    return value.#text;
  }

  get length(): number {
    return this.#text.length;
  }

  [Symbol.toPrimitive](): never {
    throw new TypeError("Untrusted text cannot be used as a string.");
  }

  toJSON(): never {
    throw new TypeError("Untrusted text cannot be serialized.");
  }
}

/** PostgreSQL stores neither NUL nor a lone surrogate, so both are dealt with where text comes in. */
export function untrusted(text: string): Untrusted {
  return new Untrusted(text.replaceAll("\0", "").toWellFormed());
}
