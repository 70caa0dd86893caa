import "server-only";
import { inWorkspace } from "@/db/client";
import { attachments } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { loadThread } from "@/lib/tickets/load-ticket";
import { isFile, loadFiles, mayRetry } from "./load-files";

/** Marks as unread the files that a busy server may have failed. Only a person asks for this, so none can loop. */
export function retryFiles(person: Person, ticketId: string): Promise<void> {
  return inWorkspace(person, async (tx) => {
    const files = await loadFiles(tx, await loadThread(tx, ticketId));
    for (const file of files.filter(mayRetry)) await tx.update(attachments).set({ extract: null }).where(isFile(file));
  });
}
