import "server-only";
import { z } from "zod";
import { inWorkspace, only, type Tx } from "@/db/client";
import { PROVIDERS, type Receiver, workspaces } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { checkbox } from "@/lib/runtime/inputs";

export const receiverInput = z
  .object({
    provider: z.enum(["", ...PROVIDERS], "is not one of the choices"),
    server: z.string().trim().toLowerCase().max(253).default(""),
    coversApi: checkbox,
  })
  .refine(({ provider, server }) => provider !== "other" || /^[\w.-]+$/.test(server), {
    path: ["server"],
    message: "must be the name that starts the header, such as mx.shop.example",
  });

export async function loadReceiver(tx: Tx): Promise<Receiver | null> {
  return only(await tx.select({ receiver: workspaces.receiver }).from(workspaces)).receiver;
}

export function viewReceiver(admin: Person): Promise<Receiver | null> {
  return inWorkspace(admin, loadReceiver);
}

/** It holds for mail that arrives from now on. */
export function setReceiver(admin: Person, input: z.infer<typeof receiverInput>): Promise<void> {
  const { provider, server, coversApi } = input;
  const receiver = provider ? { provider, server: provider === "other" ? server : "", coversApi } : null;
  return inWorkspace(admin, async (tx) => {
    await tx.update(workspaces).set({ receiver });
    await record(tx, admin, { tool: "set_receiver", args: receiver, decision: "allowed", reason: provider || "none" });
  });
}
