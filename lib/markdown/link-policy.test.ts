import { expect, test } from "vitest";
import { knownDomain, knownLink, liveAddress } from "./link-policy";

const policy = {
  knownDomains: ["shop.example"],
  knownLinks: ["https://shop.example/returns", "https://unlisted.example/"],
};

test("a person may link to any page of a known host", () => {
  expect(liveAddress("HTTPS://Shop.Example/a?b=1#c", "person", policy)).toBe("https://shop.example/a?b=1#c");
});

test.each([
  "http://shop.example/",
  "https:shop.example",
  "//shop.example/",
  "/returns",
  "javascript:alert(1)",
  "https://help.shop.example/",
  "https://shop.example.other.example/",
  "https://shop.example./",
  "https://shop.example@other.example/",
  "https://ann:pw@shop.example/",
  "https://@shop.example/",
  "https://shop.example:8443/",
  "https://shop.example:443/",
  "https://shop.example\\@other.example/",
  "https://shop.exa\tmple/",
  "https://sh\u043Ep.example/",
])("%j is never live", (target) => {
  expect(liveAddress(target, "person", policy)).toBeNull();
});

test("a model may only repeat a known link on a known host", () => {
  expect(liveAddress("https://shop.example/returns", "model", policy)).toBe("https://shop.example/returns");
  for (const extra of ["?who=ann", "#ann", "/ann", "?"]) {
    expect(liveAddress(`https://shop.example/returns${extra}`, "model", policy)).toBeNull();
  }
  expect(liveAddress("https://unlisted.example/", "model", policy)).toBeNull();
});

test("typed values are normalised", () => {
  expect(knownDomain.parse(" Help.Shop.Example ")).toBe("help.shop.example");
  expect(knownDomain.parse("Küche.example")).toBe("xn--kche-0ra.example");
  expect(knownLink.parse(" https://Shop.Example ")).toBe("https://shop.example/");
});

test.each([
  ["*.shop.example", "Wildcards"],
  ["192.0.2.7", "IP address"],
  ["0xc0000207", "IP address"],
  ["[2001:db8::1]", "IP address"],
  ["shop.example:443", "port"],
  ["shop.example/help", "path"],
  ["https://shop.example", "host alone"],
  ["intranet", "full host name"],
  ["shop..example", "full host name"],
  ["", "full host name"],
])("the domain %j is refused with a reason", (typed, reason) => {
  expect(knownDomain.safeParse(typed).error?.issues[0].message).toContain(reason);
});

test.each([
  "shop.example",
  "http://shop.example/",
  "https://a@shop.example/",
  "https://192.0.2.7/",
  "https://*.example/",
])("the link %j is refused", (typed) => expect(knownLink.safeParse(typed).success).toBe(false));
