import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { untrusted } from "@/db/untrusted/untrusted";
import { renderMarkdown } from "./render-markdown";

const policy = { knownDomains: ["shop.example"], knownLinks: ["https://shop.example/returns"] };
const html = (source, author = "person") => renderToStaticMarkup(renderMarkdown(untrusted(source), author, policy));

test("formats text and keeps line breaks", () => {
  expect(html("# Hi\n**one**\n`two`\n\n- a")).toBe(
    "<h3>Hi</h3><p><strong>one</strong><br/><code>two</code></p><ul><li>a</li></ul>",
  );
});

test.each(["", "> "])("aligns table cells without a style attribute, behind %j", (prefix) => {
  const output = html(["| Item | Price |", "|---|--:|", "| Mug \\| lid | 24 |"].map((row) => prefix + row).join("\n"));
  expect(output).toContain('<td>Mug | lid</td><td class="text-right">24</td>');
});

test("raw HTML is text", () => {
  expect(html("<script>go()</script><img src=x>")).toBe("<p>&lt;script&gt;go()&lt;/script&gt;&lt;img src=x&gt;</p>");
});

test("a live link shows its whole target", () => {
  const link = '<a href="https://shop.example/a?b" rel="noopener noreferrer nofollow">https://shop.example/a?b</a>';
  expect(html("[Help](https://shop.example/a?b)")).toBe(`<p>Help (${link})</p>`);
  expect(html("See https://shop.example/a?b.")).toBe(`<p>See ${link}.</p>`);
});

test.each([
  ["[x](https://other.example/a)", "https://other.example/a"],
  ["https://other.example/a", "https://other.example/a"],
  ["[x][1]\n\n[1]: https://other.example/a", "https://other.example/a"],
  ["[x](javascript:go())", "javascript:go()"],
  ["<ann@other.example>", "mailto:ann@other.example"],
  ["[x](https://shop.example/returns?who=ann)", "https://shop.example/returns?who=ann"],
  ["[x](https://other.example/\u202Ea)", "https://other.example/%E2%80%AEa"],
])("a model's %j is text that shows its target", (source, target) => {
  expect(html(source, "model")).toContain(`<span class="blocked-link">${target}</span>`);
  expect(html(source, "model")).not.toContain("<a");
});

test.each([
  "![logo](https://shop.example/returns)",
  "![logo](//shop.example/a)",
  "![logo]\n\n[logo]: https://shop.example",
])("%j is a placeholder, even on a known host", (source) =>
  expect(html(source)).toContain('<span class="blocked-image">Image from shop.example blocked: logo</span>'),
);

test.each([
  ["a link title", '[a](/b "2041")'],
  ["an image title", '![a](/b "2041")'],
  ["an unused definition", "[note]: 2041"],
  ["a fence's label", "```order 2041\na\n```"],
  ["a list number", "1. a\n2041. b"],
  ["a surplus table cell", "a|b\n-|-\n1|2|2041"],
  ["a surplus cell in a quoted table", "> |a|\n> |-|\n> |1|2041|"],
  ["an oversized message", `${"word ".repeat(30_000)}2041`],
])("keeps the text of %s", (_name, source) => {
  expect(html(source)).toContain("2041");
});

test.each(["> ", "- ", "> 1. "])("keeps the text at every depth of %j", (marker) => {
  for (let depth = 1; depth < 40; depth++) expect(html(`${marker.repeat(depth)}2041`)).toContain("2041");
});

test.each([
  ["brackets", "[".repeat(90_000)],
  ["open links", "[a](".repeat(22_000)],
  ["nested images", `${"![".repeat(15_000)}a${"](b)".repeat(15_000)}`],
  ["nested emphasis", `${"*a ".repeat(15_000)}${"b* ".repeat(15_000)}`],
  ["quotes", ">".repeat(90_000)],
  ["schemes", "https://".repeat(11_000)],
  ["a repeated reference", `[a]: /${"b".repeat(40_000)}\n\n${"[a] ".repeat(12_000)}`],
  ["a sparse table", `${"a|".repeat(5000)}\n${"-|".repeat(5000)}\n${"a\n".repeat(20_000)}`],
])("output stays bounded on %s", (_name, source) => {
  expect(html(source).length).toBeLessThan(source.length * 20);
});
