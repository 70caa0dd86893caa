import { reveal } from "@/db/untrusted/reveal";
import { knownLink } from "@/lib/markdown/link-policy";
import type { Passage } from "./retrieve";

/** A passage as a tool-less call sees it: under a number that means nothing outside that one prompt. */
export type Evidence = { index: number; title: string; heading: string; text: string };

export function toEvidence(passages: Passage[]): Evidence[] {
  return passages.map(({ title, heading, text }, at) => ({
    index: at + 1,
    title: reveal(title),
    heading: reveal(heading),
    text: reveal(text),
  }));
}

/** The exact addresses in approved passages. A model may repeat one, if its host is on the workspace's list. */
export function linksIn(approved: Evidence[]): string[] {
  const written = approved.flatMap(({ text }) => text.match(/https:\/\/[^\s<>()[\]"]*[^\s<>()[\]".,;:!?*_]/g) ?? []);
  return [...new Set(written.flatMap((address) => knownLink.safeParse(address).data ?? []))];
}
