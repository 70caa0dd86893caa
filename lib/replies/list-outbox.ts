import "server-only";
import { desc, lt } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { type OutboxMail, outbox } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { type IdPageInput, type Page, toPage } from "@/lib/runtime/paging";

export async function listOutbox(person: Person, { limit, cursor }: IdPageInput): Promise<Page<OutboxMail>> {
  const rows = await inWorkspace(person, (tx) =>
    tx
      .select()
      .from(outbox)
      .where(cursor ? lt(outbox.id, cursor) : undefined)
      .orderBy(desc(outbox.id))
      .limit(limit + 1),
  );
  return toPage(rows, limit, (mail) => mail.id);
}
