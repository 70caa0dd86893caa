/** A line of text. `style` holds PDF operators that come before it, such as "3 Tr" for invisible. */
export type PdfLine = string | { text: string; style: string };

/** A one-page PDF of ASCII lines in Helvetica, for the demo shop and the lab. */
export function simplePdf(lines: PdfLine[]): Uint8Array {
  const height = 60 + 22 * lines.length;
  const drawn = lines.map((line, index) => {
    const { text, style } = typeof line === "string" ? { text: line, style: "" } : line;
    return `q BT /F 13 Tf 30 ${height - 44 - 22 * index} Td ${style} (${text.replace(/[\\()]/g, "\\$&")}) Tj ET Q`;
  });
  const content = drawn.join("\n");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 ${height}]/Resources<</Font<</F 4 0 R>>>>/Contents 5 0 R>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}
