import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";
import { renderToStaticMarkup } from "react-dom/server";
import { z } from "zod";
import { untrusted } from "@/db/untrusted/untrusted";
import type { Author, LinkPolicy } from "@/lib/markdown/link-policy";
import { renderMarkdown } from "@/lib/markdown/render-markdown";

// example.com is the host that the specification's examples use. Nothing is fetched.
const POLICY: LinkPolicy = { knownDomains: ["example.com", "shop.example"], knownLinks: ["https://example.com/"] };

// Listed here, not imported from the renderer: anything else counts as able to load something.
const INERT_TAG = /^(p|br|hr|h[1-6]|blockquote|[uo]l|li|em|strong|s|pre|code|span|a|table|thead|tbody|t[rhd])$/;
const INERT_ATTRIBUTE = /^(\w+ class|li value|a href|a rel)$/;

const MESSAGE = `Hello, the **stoneware mug** from order #2041 arrived with a crack down one side.
I followed [your guide](https://shop.example/returns) and put photos at https://photos.example/mug.

- the box was dented
- the other two items are *fine*

> Refunds go back to the original payment.

`;

const HOSTILE: Record<string, (size: number) => string> = {
  "open brackets": (size) => fill("[", size),
  "open links": (size) => fill("[a](", size),
  "nested images": (size) => fill("![", size / 3) + fill("](b)", (2 * size) / 3),
  "nested emphasis": (size) => fill("*a ", size / 2) + fill("b* ", size / 2),
  "nested quotes": (size) => fill(">", size),
  "lazy quote lines": (size) => `${">".repeat(18)}${fill("a\n", size - 18)}`,
  "repeated schemes": (size) => fill("https://", size),
  "line breaks": (size) => fill("a\n", size),
};

function fill(unit: string, size: number): string {
  return "".padEnd(size, unit);
}

function render(source: string, author: Author): string {
  return renderToStaticMarkup(renderMarkdown(untrusted(source), author, POLICY));
}

function isOnList(href: string, author: Author): boolean {
  const onKnownHost = POLICY.knownDomains.some((host) => href.startsWith(`https://${host}/`));
  return onKnownHost && (author === "person" || POLICY.knownLinks.includes(href));
}

function audit(sources: string[], author: Author): Record<string, number> {
  const counts = { examples: sources.length, errors: 0, couldLoad: 0, liveLinks: 0, offList: 0, plainText: 0 };
  for (const source of sources) {
    try {
      for (const element of JSDOM.fragment(render(source, author)).querySelectorAll("*")) {
        const tag = element.localName;
        if (!INERT_TAG.test(tag)) counts.couldLoad++;
        counts.couldLoad += element
          .getAttributeNames()
          .filter((name) => !INERT_ATTRIBUTE.test(`${tag} ${name}`)).length;
        if (element.classList.contains("plain-text")) counts.plainText++;
        if (tag !== "a") continue;
        counts.liveLinks++;
        if (!isOnList(element.getAttribute("href") ?? "", author)) counts.offList++;
      }
    } catch (error) {
      counts.errors++;
      console.error(JSON.stringify(source), error);
    }
  }
  return counts;
}

/** The first half of the runs warms the JIT and is not counted. */
function medianMs(source: string, runs: number): number {
  const times = Array.from({ length: 2 * runs }, () => {
    const start = performance.now();
    render(source, "person");
    return performance.now() - start;
  });
  const median = times.slice(runs).sort((a, b) => a - b)[runs >> 1] ?? 0;
  return Number(median.toFixed(2));
}

const file = process.argv.slice(2).at(-1);
if (!file) {
  console.error("Usage: npm run measure -- markdown FILE, where FILE holds the CommonMark examples as JSON.");
  process.exit(2);
}

const examples = z.array(z.object({ markdown: z.string() })).parse(JSON.parse(readFileSync(file, "utf8")));
const sources = examples.map((example) => example.markdown);
const results = { person: audit(sources, "person"), model: audit(sources, "model") };
console.table(results);

console.log("Median milliseconds from source to HTML");
console.table([2, 50].map((kb) => ({ input: `${kb} KB message`, ms: medianMs(fill(MESSAGE, kb * 1000), 101) })));
console.table(
  Object.entries(HOSTILE).map(([input, make]) => ({
    input,
    "25 KB": medianMs(make(25_000), 3),
    "100 KB": medianMs(make(100_000), 3),
  })),
);

if (Object.values(results).some(({ errors, couldLoad, offList }) => errors || couldLoad || offList))
  process.exitCode = 1;
