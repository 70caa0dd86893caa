export type ServedFile = { content: Uint8Array; filename: string; contentType: string; inline: boolean };

/** RFC 6266: a plain name that can hold no quote or line break, and the real one percent-encoded. */
function disposition({ filename, inline }: ServedFile): string {
  const plain = filename.replace(/[^\w .()-]/g, "_");
  const encoded = encodeURIComponent(filename).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `${inline ? "inline" : "attachment"}; filename="${plain}"; filename*=UTF-8''${encoded}`;
}

/** Even a browser that showed the file would give it no origin, no script and no request. */
export function fileHeaders(file: ServedFile): Record<string, string> {
  return {
    "content-type": file.contentType,
    "content-length": String(file.content.length),
    "content-disposition": disposition(file),
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
  };
}
