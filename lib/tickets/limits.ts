export const MAX_SELECTED = 100;
export const MAX_MERGED = 20;
export const MAX_TAGS = 20;
export const MAX_TAG_CHARS = 40;
/** How many of the workspace's tags are offered as choices. Any other can still be typed. */
export const MAX_TAGS_OFFERED = 200;
export const MAX_QUERY_CHARS = 200;
