export const MAX_MAIL_BYTES = 25 * 1024 * 1024;
export const MAX_UPLOAD_FILES = 1000;
/** The page shows this much of a source. The download is whole. */
export const MAX_SHOWN_SOURCE_BYTES = 256 * 1024;
/** Headers, and whole mails up to this size, are parsed on the server's own thread. */
export const MAX_INLINE_BYTES = 128 * 1024;

export const MAX_TEXT_CHARS = 500_000;
/** A message that staff type or paste. */
export const MAX_TYPED_CHARS = 100_000;
export const MAX_HIDDEN_TEXT_CHARS = 50_000;
export const MAX_CLEAN_HTML_CHARS = 2_000_000;
/** Chromium flattens anything deeper, and jsdom's time grows with the square of the depth. */
export const MAX_HTML_DEPTH = 512;
export const MAX_HTML_ELEMENTS = 30_000;

export const MAX_SUBJECT_CHARS = 500;
export const MAX_NAME_CHARS = 200;
export const MAX_FILENAME_CHARS = 255;
export const MAX_MESSAGE_ID_CHARS = 500;
export const MAX_REFERENCES = 50;
export const MAX_ATTACHMENTS = 200;

export const MAX_CHILDREN = 2;
export const CHILD_HEAP_MB = 512;
export const CHILD_JOB_MS = 10_000;
export const CHILD_IDLE_MS = 5 * 60_000;

export const MAX_THREAD_MESSAGES = 200;
export const MAX_THREAD_BYTES = 2 * 1024 ** 2;
