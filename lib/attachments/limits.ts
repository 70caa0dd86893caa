/** A phone's largest usual photo has 50 million. Checked from the header, before any pixel is decoded. */
export const MAX_PIXELS = 64_000_000;
/** Smaller images are logos, icons and tracking pixels. */
export const MIN_OCR_PIXELS = 40_000;
export const PREVIEW_SIDE = 640;
export const MAX_PREVIEW_BYTES = 1024 ** 2;

export const MAX_PDF_PAGES = 50;
export const MAX_FILE_CHARS = 100_000;
export const MAX_FILE_HIDDEN_CHARS = 10_000;
/** A ticket's page holds all of its attachments' text. */
export const MAX_TICKET_CHARS = 1_000_000;

/** The process is killed at this time. It starts no further page after half of it. */
export const FILE_MS = 60_000;
/** Once a mail's files have taken this long, the rest of them are left unread. */
export const MAIL_MS = 120_000;
export const MAX_READERS = 2;
export const READER_MEMORY_MB = 1536;
