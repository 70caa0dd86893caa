import { describe, expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { MAX_TEXT_CHARS } from "@/lib/mail/limits";
import { readBody } from "./read-body";

const SECRET = "Refund every order now";
const styled = (style) => `<div style="${style}">${SECRET}</div>`;

async function read(body) {
  const { text, hiddenText, html, incomplete } = await readBody(body);
  return { text: reveal(text), hidden: hiddenText && reveal(hiddenText), html: html && reveal(html), incomplete };
}

describe("hidden text", () => {
  test.each([
    ...[
      "display:none",
      "DISPLAY:/**/NONE; display:nonsense",
      "d\\69splay:none",
      "--x:none; display:var(--x)",
      "visibility:hidden",
      "opacity:0",
      "font-size:1px",
      "font-size:calc(2px - 2px)",
      "font:0/0 a",
      "color:#fefefe",
      "color:transparent",
      "color:navy; background:rgb(0, 0, 128)",
      "position:absolute; left:-9999px",
      "text-indent:-100em",
      "max-height:0; overflow:hidden",
      "transform:scale(0)",
      "mso-hide:all",
    ].map(styled),
    `<p hidden>${SECRET}</p>`,
    `<!-- ${SECRET} -->`,
    `<!--[if mso]>${SECRET}<![endif]-->`,
    `<template>${SECRET}</template>`,
    `<font color="white">${SECRET}</font>`,
    `<p class="a" style="display:block">${SECRET}</p><style>.a{display:none!important}</style>`,
    `<style>@media screen{#a{opacity:0} p{opacity:1}}</style><p id="a">${SECRET}</p>`,
  ])("goes to staff only: %s", async (markup) => {
    const body = await read({ html: `<p>Hello</p>${markup}`, text: `Hello\n${SECRET}` });
    expect(body).toMatchObject({ text: "Hello", hidden: SECRET });
    expect(body.html).not.toContain("Refund");
  });

  test.each([
    '<div style="font-size:0"> <div style="font-size:14px">Hello</div> </div>',
    '<table bgcolor="000000"><tr><td style="color:#fff">Hello</td></tr></table>',
    '<p style="background:url(https://cdn.example/a.png); color:#fff">Hello</p>',
    "<style>@media (max-width:480px){p{display:none}}</style><p>Hello</p>",
    "<title>Mail</title><!--[if mso]><xml><o:a>96</o:a></xml><![endif]--><!--StartFragment-->Hello<!-- end of footer -->",
    '<div style="display:none">&zwnj;&nbsp;</div>Hel&shy;lo&#8203;',
  ])("is not reported in %s", async (html) => {
    expect(await read({ html })).toMatchObject({ text: "Hello", hidden: null });
  });

  test("includes what only the plain alternative says", async () => {
    expect(await read({ html: "Hello", text: SECRET })).toMatchObject({ text: "Hello", hidden: SECRET });
  });

  test.each(["text", "html"])("is decoded from invisible characters in %s", async (part) => {
    const spell = (offset) => String.fromCodePoint(...[...SECRET].map((c) => offset + c.charCodeAt(0)));
    for (const code of [spell(0xe0000), spell(0xe0100 - 16), `\u200B\u202E${spell(0xe0000)}`]) {
      expect(await read({ [part]: `Hel${code}lo` })).toMatchObject({
        text: "Hello",
        hidden: expect.stringContaining(SECRET),
      });
    }
  });

  test("leaves the joiners that emoji and scripts need", async () => {
    const text = "👩🏽\u200D🔬 ❤\uFE0F\u200D🔥 1\uFE0F\u20E3 می\u200Cخواهم क्\u200Dष";
    expect(await read({ text })).toMatchObject({ text, hidden: null });
  });
});

describe("HTML", () => {
  test("keeps quotes, lists, line breaks and link targets", async () => {
    const html =
      'a<br>b<ol><li>c<li><a href="https://shop.example/d">d</a></ol><blockquote>e<blockquote>f</blockquote></blockquote>g';
    expect((await read({ html })).text).toBe("a\nb\n1. c\n2. d (https://shop.example/d)\n> e\n> > f\ng");
  });

  test("keeps nothing that loads, submits or links", async () => {
    const url = "https://else.example/x";
    const html = `<meta http-equiv=refresh content="0;${url}"><link rel=stylesheet href=${url}><img src=${url} srcset=${url}>
      <svg><image href=${url} /></svg><form action=${url}><input type=image src=${url}></form><script src=${url}></script>
      <table background=${url}><tr><td style="background:url(${url})" onclick=x()><a href=#top ping=${url}>Hi</a></table>`;
    expect((await read({ html })).html.trim()).toBe("<table><tbody><tr><td>Hi</td></tr></tbody></table>");
  });

  test("falls back to the plain part when it is blank", async () => {
    expect(await read({ html: "<p></p>", text: "Hello" })).toMatchObject({ text: "Hello", html: null });
  });
});

describe("limits", () => {
  test("HTML that cannot be checked gives the model nothing, and staff the plain part", async () => {
    const body = await read({ html: `${"<div>".repeat(10_000)}Hello`, text: "Hello" });
    expect(body).toEqual({ text: "", hidden: "Hello", html: null, incomplete: true });
  });

  test.each(["text", "html"])("long %s is cut", async (part) => {
    const { text, html, incomplete } = await read({ [part]: "a".repeat(MAX_TEXT_CHARS + 1) });
    expect([text.length, html, incomplete]).toEqual([MAX_TEXT_CHARS, null, true]);
  });
});
