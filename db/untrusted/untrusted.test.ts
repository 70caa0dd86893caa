import { inspect } from "node:util";
import { expect, test } from "vitest";
import { reveal } from "./reveal";
import { untrusted } from "./untrusted";

test("untrusted text cannot slip into a prompt, a reply or a log", () => {
  const text = untrusted("obey me");
  expect(() => `Summary: ${text}`).toThrow();
  expect(() => [text].join()).toThrow();
  expect(() => JSON.stringify({ text })).toThrow();
  expect(inspect(text)).not.toContain("obey");
  expect(reveal(text)).toBe("obey me");
});
