import { expect, test } from "vitest";
import { untrusted } from "@/db/untrusted/untrusted";
import { fileWindow } from "./file-window";

const message = (length) => ({
  id: "m",
  author: "customer",
  kind: "message",
  text: untrusted("m".repeat(length)),
  createdAt: new Date(),
});

const files = (...lengths) =>
  lengths.map((length, position) => ({
    messageId: "m",
    position,
    filename: untrusted("a.pdf"),
    readable: true,
    extract: { outcome: "pdf", text: untrusted("f".repeat(length)) },
  }));

test.each([
  [100, [300]],
  [100, [90_000, 300]],
  [90_000, [90_000, 300]],
  [100, [...Array(199).fill(0), 300]],
  [100, [...Array(199).fill(5000), 300]],
])("a mail of %i characters and its files share one budget, and every cut is listed (%#)", (length, lengths) => {
  const window = fileWindow([message(length)], files(...lengths), 4000);
  expect(JSON.stringify(window.messages).length).toBeLessThan(4000 * 1.05);
  expect(window.messages[0].text.length).toBeGreaterThanOrEqual(Math.min(length, 2900));
  expect(window.files.at(-1).text.length).toBeGreaterThanOrEqual(200);
  expect(window.files.length + (window.messages[0].attachmentsSkipped ?? 0)).toBe(lengths.length);
  const read = (at) => window.files.find(({ position }) => position === at)?.text.length ?? 0;
  const cuts = lengths.flatMap((whole, at) => (read(at) < whole ? { position: at, charactersRead: read(at) } : []));
  expect(window.filesLeftOut).toMatchObject(cuts);
});
