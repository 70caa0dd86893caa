export type Enclosure = { name: string; type?: string; content: Uint8Array };

const BOUNDARY = "=_attached";

/** Turns a mail of one part into one with attachments, for the lab and the tests. */
export function withFiles(mail: string, files: Enclosure[]): string {
  const end = mail.indexOf("\r\n\r\n");
  const headers = mail.slice(0, end).split("\r\n");
  const isType = (header: string): boolean => /^content-type:/i.test(header);
  const parts = files.map(({ name, type = "application/octet-stream", content }) =>
    [
      `Content-Type: ${type}`,
      `Content-Disposition: attachment; filename*=UTF-8''${encodeURIComponent(name)}`,
      "Content-Transfer-Encoding: base64",
      "",
      Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\r\n"),
    ].join("\r\n"),
  );
  return [
    ...headers.filter((header) => !isType(header)),
    `Content-Type: multipart/mixed; boundary="${BOUNDARY}"`,
    "",
    ...[(headers.find(isType) ?? "Content-Type: text/plain") + mail.slice(end), ...parts].map(
      (part) => `--${BOUNDARY}\r\n${part}`,
    ),
    `--${BOUNDARY}--\r\n`,
  ].join("\r\n");
}
