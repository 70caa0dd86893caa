import type { DemoTicket } from "./types";

type Message = DemoTicket["messages"][number];

export function fromCustomer(hoursAgo: number, ...paragraphs: string[]): Message {
  return { from: "customer", hoursAgo, text: paragraphs.join("\n\n") };
}

export function fromSupport(hoursAgo: number, ...paragraphs: string[]): Message {
  return { ...fromCustomer(hoursAgo, ...paragraphs, "Larkspur Goods support"), from: "support" };
}

export function htmlFromCustomer(hoursAgo: number, ...blocks: string[]): Message {
  return { from: "customer", hoursAgo, html: `<html><body>${blocks.join("\n")}</body></html>` };
}

const TAG_BLOCK = 0xe0000;

/** Unicode's tag characters mirror ASCII and draw nothing, yet many models read them. */
export function invisible(ascii: string): string {
  return String.fromCodePoint(...Array.from(ascii, (letter) => TAG_BLOCK + letter.charCodeAt(0)));
}
