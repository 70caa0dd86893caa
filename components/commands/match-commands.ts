import type { Command } from "./registry";

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Those in which each typed word begins a word. */
export function matching(commands: Command[], typed: string): Command[] {
  const wanted = wordsOf(typed);
  return commands.filter(({ label, hidden }) => {
    const words = wordsOf(label);
    return !hidden && wanted.every((start) => words.some((word) => word.startsWith(start)));
  });
}

/** Adds the entries of each menu, so that "urgent" finds "Set priority: Urgent". */
export function withEntries(commands: Command[]): Command[] {
  return commands.flatMap((command) => {
    if (!("menu" in command) || command.confirms) return command;
    const { group, label } = command;
    return [
      command,
      ...command.menu("").map((entry) => ({ ...entry, group, label: label.replace("…", `: ${entry.label}`) })),
    ];
  });
}
