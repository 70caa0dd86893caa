"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { type Command, focusing, useCommands } from "@/components/commands/registry";
import { lastList } from "@/components/inbox/last-list";
import type { Choices } from "@/lib/tickets/view-desk";
import { type DeskActions, type Target, ticketCommands } from "./ticket-commands";

type Props = { target: Target; choices: Choices; actions: DeskActions | undefined };

/** The commands of an open ticket. */
export function TicketKeys({ target, choices, actions }: Props): null {
  const router = useRouter();
  useEffect(() => {
    lastList.openedId = target.id;
  }, [target.id]);

  useCommands(() => {
    const group = "This ticket";
    const at = lastList.ids.indexOf(target.id);
    function neighbour(step: number, label: string, keys: string): Command[] {
      const id = at >= 0 && lastList.ids[at + step];
      return id ? [{ label, group, keys, run: () => router.push(`/tickets/${id}`) }] : [];
    }
    return [
      ...focusing("main textarea[name=body]", { label: "Write a reply", group, keys: "r" }),
      ...focusing("[aria-label='Internal notes'] textarea", { label: "Write a note", group, keys: "n" }),
      ...(actions ? ticketCommands({ targets: [target], group, choices, actions }) : []),
      ...focusing("[data-merge] summary", { label: "Merge…", group, keys: "m" }),
      ...neighbour(1, "Next ticket", "j"),
      ...neighbour(-1, "Previous ticket", "k"),
      { label: "Back to the list", group, keys: "u", run: () => router.push(lastList.href) },
    ];
  });
  return null;
}
