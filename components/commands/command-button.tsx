"use client";

import type { ReactNode } from "react";
import { openDialog, pageCommands, perform } from "./registry";

/** Does what the command with these keys does, or with none opens the palette. It is how a phone gets there. */
export function CommandButton({
  keys,
  className,
  children,
}: {
  keys?: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  const run = (): void =>
    keys ? perform(pageCommands().find((command) => command.keys === keys)) : openDialog("palette");
  return (
    <button type="button" onClick={run} aria-keyshortcuts={keys ?? "Control+K Meta+K"} className={className}>
      {children}
    </button>
  );
}
