import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { untrusted } from "@/db/untrusted/untrusted";
import { Body } from "./message-body";
import { anchorOf } from "./points";

test("a cited quote starts open, and a passage across a fold keeps one anchor and all its words", () => {
  const text = "> By Friday\nYou said.\n> Other <b>words</b>";
  const point = { kind: "promised", messageId: "m", start: 2, end: 20 };
  const html = renderToStaticMarkup(<Body text={untrusted(text)} points={[point]} foldQuotes />);
  expect(html.match(/<details( open)?/g)).toEqual(["<details open", "<details"]);
  expect(html.split(`id="${anchorOf(point)}"`)).toHaveLength(2);
  expect(html.match(/[^>]+(?=<\/mark>)/g)).toEqual(["By Friday\n", "You said"]);
  expect(html).not.toContain("<b>");
});
