export const MAX_ARTICLES = 2000;
export const MAX_TITLE_CHARS = 200;
export const MAX_BODY_CHARS = 100_000;
export const MAX_PASSAGE_CHARS = 900;
/** An article of nothing but headings and single words would otherwise make tens of thousands. */
export const MAX_PASSAGES = 1000;
export const MAX_FILES = 100;
export const MAX_FILE_BYTES = 2 ** 20;
