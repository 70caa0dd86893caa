import { useEffect, useEffectEvent } from "react";

export type Command = {
  label: string;
  group: string;
  /** In tinykeys' notation, and listed in shortcuts.ts. */
  keys?: string | undefined;
  /** Marks the choice that is in force. */
  current?: boolean;
  /** It has a key, and no place in the palette. */
  hidden?: boolean;
} & (
  | { run: () => void }
  /** `confirms` keeps the menu's entry from being found by typing, so that it always takes two steps. */
  | { menu: (typed: string) => Command[]; confirms?: boolean }
);

export type Dialog = "help" | "palette" | Command;

const OPEN = "countersign:dialog";
const sources = new Set<() => Command[]>();

/** Offers commands while the component is mounted. They are made when asked for, so they see the present selection. */
export function useCommands(make: () => Command[]): void {
  const latest = useEffectEvent(make);
  useEffect(() => {
    const source = (): Command[] => latest();
    sources.add(source);
    return () => void sources.delete(source);
  }, []);
}

export const pageCommands = (): Command[] => [...sources].flatMap((source) => source());

export function openDialog(dialog: Dialog): void {
  window.dispatchEvent(new CustomEvent(OPEN, { detail: dialog }));
}

export function onDialog(show: (dialog: Dialog) => void): () => void {
  const listener = (event: Event): void => show((event as CustomEvent<Dialog>).detail);
  window.addEventListener(OPEN, listener);
  return () => window.removeEventListener(OPEN, listener);
}

export function perform(command: Command | undefined): void {
  if (command && "run" in command) command.run();
  else if (command) openDialog(command);
}

/** A command that puts the cursor in a field, unfolding what hides it. None, if the page has no such field. */
export function focusing(selector: string, command: Pick<Command, "label" | "group" | "keys">): Command[] {
  const field = document.querySelector<HTMLElement>(selector);
  if (!field) return [];
  function run(): void {
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  }
  return [{ ...command, run }];
}
