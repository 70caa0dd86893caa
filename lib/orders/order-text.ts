import { MAX_TITLE_LENGTH } from "./limits";

export const ORDER_NUMBER = /^(?=.*[A-Za-z\d])[A-Za-z\d#._/ -]{1,40}$/;
export const NOT_AN_ORDER_NUMBER = "is not an order number: use at most 40 letters, digits, spaces and # . _ / -";

/** Begins the title of a line that stands for all that was bought. */
export const WHOLE_ORDER = "Whole order";

/** Cuts between characters: half a surrogate pair is not text that Postgres accepts. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/\p{Surrogate}$/u, "");
}

/** A title or a SKU as it is stored. */
export function tidyLabel(text: string): string {
  return cut(
    text
      .toWellFormed()
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
    MAX_TITLE_LENGTH,
  );
}
