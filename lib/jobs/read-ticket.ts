import "server-only";
import { inWorkspace } from "@/db/client";
import { digestUnlessFilesWait } from "@/lib/assistant/reader/digest-ticket";
import type { System } from "@/lib/auth/actor";
import { enqueue, wake } from "./queue";

/** A ticket with unread attachments moves to a queue of its own, so that no other ticket waits for OCR. */
export async function readTicketJob(system: System, ticketId: string): Promise<void> {
  if (await digestUnlessFilesWait(system, ticketId)) return;
  await inWorkspace(system, (tx) => enqueue(tx, system, "read-files", [ticketId]));
  wake("read-files");
}
