import "server-only";
import { sql } from "drizzle-orm";
import { inWorkspace, only } from "@/db/client";
import { mailboxes, skippedMails, smtpServers, workspaces } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";

export type Alarms = { mailIn: boolean; mailOut: boolean; skipped: number };

/** What staff should know without opening the settings. One dropped connection is no news. */
export async function loadAlarms(person: Person): Promise<Alarms> {
  const alarms = {
    mailIn: sql<boolean>`exists (select from ${mailboxes} where failures > 1 or trouble <> 'interrupted')`,
    mailOut: sql<boolean>`exists (select from ${smtpServers} where trouble is not null)`,
    skipped: sql<number>`(select count(*)::int from ${skippedMails})`,
  };
  return only(await inWorkspace(person, (tx) => tx.select(alarms).from(workspaces)));
}
