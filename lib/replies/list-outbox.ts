import "server-only";
import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { type DeliveryState, type OutboxMail, outbox, type ServerTrouble } from "@/db/schema";
import type { Person } from "@/lib/auth/actor";
import { UNDELIVERED } from "@/lib/outbox/move-mail";
import { loadSmtpServer } from "@/lib/outbox/smtp-server";
import { rowId } from "@/lib/runtime/inputs";
import { idPageInput, type Page, toPage } from "@/lib/runtime/paging";

export const outboxInput = idPageInput.extend({
  show: z.enum(["all", "undelivered", "held", "waiting", "sent"]).default("all"),
  mail: rowId.optional(),
});
type Input = z.infer<typeof outboxInput>;

const STATES: Partial<Record<Input["show"], DeliveryState[]>> = {
  undelivered: UNDELIVERED,
  held: ["held"],
  waiting: ["queued", "sending"],
  sent: ["sent"],
};

export type Outbox = Page<OutboxMail> & { connected: boolean; trouble: ServerTrouble | null };

export function listOutbox(person: Person, { limit, cursor, show, mail }: Input): Promise<Outbox> {
  const states = STATES[show];
  const chosen = and(
    cursor ? lt(outbox.id, cursor) : undefined,
    states && inArray(outbox.state, states),
    mail ? eq(outbox.id, mail) : undefined,
  );
  return inWorkspace(person, async (tx) => {
    const rows = await tx
      .select()
      .from(outbox)
      .where(chosen)
      .orderBy(desc(outbox.id))
      .limit(limit + 1);
    const server = await loadSmtpServer(tx);
    return { ...toPage(rows, limit, ({ id }) => id), connected: Boolean(server), trouble: server?.trouble ?? null };
  });
}
