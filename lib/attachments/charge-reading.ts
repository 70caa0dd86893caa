import "server-only";
import { inWorkspace } from "@/db/client";
import type { Person } from "@/lib/auth/actor";
import { charge } from "@/lib/auth/rate-limit";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";

/** Having files copied or read again is as much work as uploading them, and anyone can open a sandbox. */
export async function chargeReading(person: Person): Promise<void> {
  const { sandboxUntil } = await inWorkspace(person, loadWorkspace);
  if (sandboxUntil) await charge("sandboxUpload", person.workspaceId);
}
