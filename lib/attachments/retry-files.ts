import "server-only";
import { inWorkspace } from "@/db/client";
import { attachments } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { loadThread } from "@/lib/tickets/load-ticket";
import { chargeReading } from "./charge-reading";
import { isFile, loadFiles, mayRetry } from "./load-files";

/** Marks as unread the files that a busy server may have failed. Only a person asks for this, so none can loop. */
export async function retryFiles(person: Person, ticketId: string): Promise<void> {
  const files = await inWorkspace(person, async (tx) => loadFiles(tx, await loadThread(tx, ticketId)));
  const failed = files.filter(mayRetry);
  if (failed.length === 0) return;
  await chargeReading(person);
  await inWorkspace(person, async (tx) => {
    for (const file of failed) await tx.update(attachments).set({ extract: null }).where(isFile(file));
  });
}
