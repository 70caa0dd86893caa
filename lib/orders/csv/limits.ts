export const MAX_CSV_BYTES = 25 * 1024 * 1024;
export const MAX_CSV_ROWS = 500_000;
export const MAX_ROW_BYTES = 256 * 1024;
export const MAX_LINES = 250;
export const MAX_QUANTITY = 100_000;
export const MAX_TITLE_LENGTH = 300;
export const MAX_REFERENCE_LENGTH = 255;
