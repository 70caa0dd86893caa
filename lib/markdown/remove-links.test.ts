import { expect, test } from "vitest";
import { removeLinks } from "./remove-links";

const policy = { knownDomains: ["shop.example"], knownLinks: ["https://shop.example/returns"] };
const clean = (text) => removeLinks(text, policy);

test.each([
  "https://other.example/a?b=1",
  "https://shop.example/returns?who=ann",
  "https://shop.example/returns,https://other.example",
  "http://shop.example/returns",
  "shop.example",
  "ann.other.example/receipt.pdf",
  "www.other.example",
  "ann@other.example",
  "tel:5550100",
  "app://open",
  "//intranet/a",
  "\\\\intranet\\share",
  "192.0.2.7/a",
  "other\u3002example",
  "other\uFF0Eexample",
  "other\uFEFF.\u200Bexample",
  "other&#46;example",
  "küche.example",
  "![a [b] c](https://other.example/a(1).png)",
  "![logo](https://shop.example/returns)",
  "![logo][1]",
  '<img alt="a" src="a">',
])("removes %j", (address) => {
  expect(clean(`See ${address}, please.`)).toBe("See [link removed], please.");
});

test("keeps a link's label", () => {
  expect(clean("[Track it](https://other.example/a)")).toBe("Track it [link removed]");
  expect(clean("[Returns](https://shop.example/returns).")).toBe("Returns (https://shop.example/returns).");
});

test("removes the target of a reference link", () => {
  expect(clean("[a][1]\n[1]: https://other.example\n[2]: /b")).toBe("[a][1]\n[1]: [link removed]\n[2]: [link removed]");
});

test("a kept address is respelled, so it carries nothing extra", () => {
  expect(clean("https://SHOP.example/ann/../returns")).toBe("https://shop.example/returns");
  expect(clean("https://shop.example/returns?!??!?!")).not.toContain("shop.example");
});

test("removing one link cannot assemble another", () => {
  expect(clean("other.[example](a)")).not.toContain("other.example");
  expect(clean("!![a](b)(https://other.example)")).not.toMatch(/!\[|other/);
});

test.each([
  "Order #2041 (No.2041): $24.00, 1.234,50 EUR or ¥4,800, i.e. 2 @ 12.00.",
  "Sent 02.01.2027 at 10:30 a.m. to the U.S.\n\n  Total:24.00, and/or 50% off...maybe.",
  "We have your receipt.pdf and this data: [sic] none.",
  "ありがとうございます。返金いたします。",
  "Read <https://shop.example/returns>.",
])("leaves %j alone", (text) => {
  expect(clean(text)).toBe(text);
});

test.each(["[", "![a](", "[a]((", "[[]", "<img ", "a", "1.", "!", " ", "[a]: \n", "&#0"])(
  "finds the address after a long run of %j",
  (unit) => {
    expect(clean(`${unit.repeat(100_000)} https://collector.example/x`)).not.toContain("collector");
  },
);
