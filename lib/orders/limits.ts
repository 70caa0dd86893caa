export const MAX_CSV_BYTES = 2 * 2 ** 30;
export const MAX_CSV_ROWS = 2_000_000;
export const MAX_ROW_BYTES = 256 * 1024;
/** The page sends a file in parts, each in a request of its own. */
export const UPLOAD_PART_BYTES = 4 * 2 ** 20;
export const MAX_ERRORS = 100_000;
export const MAX_HEADER_CHANGES = 100;

/** Anyone can open a sandbox. `rows` is for all of its imports together. */
export const SANDBOX = { rows: 5000, unfinished: 5, errors: 200 };

export const MAX_JSON_BYTES = 5 * 2 ** 20;
export const MAX_JSON_ORDERS = 1000;

export const MAX_LINES = 250;
/** Leaves room for pasted copies, and bounds the work done on one order without yielding. */
export const MAX_ORDER_ROWS = MAX_LINES * 4;
export const MAX_QUANTITY = 100_000;
export const MAX_TITLE_LENGTH = 300;
export const MAX_REFERENCE_LENGTH = 255;
