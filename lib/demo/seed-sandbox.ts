import "server-only";
import { v7 } from "uuid";
import { inWorkspace } from "@/db/client";
import { DEMO_ORDERS } from "@/db/demo/orders";
import { DEMO_TICKETS } from "@/db/demo/tickets";
import type { DemoOrder, DemoTicket } from "@/db/demo/types";
import {
  attachmentChunks,
  attachments,
  digests,
  type Message,
  messages,
  type Order,
  orders,
  type Ticket,
  tickets,
} from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { builtinModel } from "@/lib/assistant/models/builtin-model";
import { sourcesVersion } from "@/lib/assistant/reader/load-sources";
import { findMentions } from "@/lib/assistant/reader/order-mentions";
import { readTicket } from "@/lib/assistant/reader/read-ticket";
import { chunksOf } from "@/lib/attachments/file-content";
import { record } from "@/lib/audit/record";
import type { System } from "@/lib/auth/actor";
import { readBody } from "@/lib/mail/parse/read-body";
import type { MailBody } from "@/lib/mail/parsed-mail";
import { sum } from "@/lib/orders/balance";
import type { IncomingOrder } from "@/lib/orders/incoming-order";
import { upsertOrders } from "@/lib/orders/upsert-orders";
import { after, DAY, HOUR } from "@/lib/runtime/time";
import { indexTickets } from "@/lib/tickets/search-terms";
import { triageFrom, UNTRIAGED } from "@/lib/tickets/triage";
import { type DemoFile, demoFiles } from "./demo-files";

type Built = { ticket: Ticket; thread: Message[]; files: DemoFile[] };

export function demoOrder({ number, email, currency, daysAgo, unpaid, shipping, ...order }: DemoOrder): IncomingOrder {
  const lines = order.lines.map((line) => ({ ...line, sku: null, paid: line.quantity * line.unitPrice }));
  const total = sum(lines, ({ paid }) => paid) + shipping;
  const payment = { paymentState: unpaid ? "unpaid" : "paid", paymentReference: `demo-${number}` } as const;
  return {
    row: 0,
    number: `#${number}`,
    email,
    currency,
    placedAt: after(-daysAgo * DAY),
    total,
    shipping,
    refunded: 0,
    lines,
    ...payment,
  };
}

// Every sandbox gets the same mail, so each body goes through the parser once.
const bodies = new Map<DemoTicket["messages"][number], MailBody>();

async function buildTicket({ workspaceId }: System, demo: DemoTicket): Promise<Built> {
  const ticketId = v7();
  const thread: Message[] = [];
  const files: DemoFile[] = [];
  for (const message of demo.messages) {
    const body = bodies.get(message) ?? (await readBody(message));
    if (!body.incomplete) bodies.set(message, body);
    const row = { workspaceId, id: v7(), createdAt: after(-message.hoursAgo * HOUR), ticketId, author: message.from };
    const attached = await demoFiles(message, row.id);
    files.push(...attached);
    thread.push({
      ...row,
      ...body,
      kind: "message",
      attachments: attached.map(({ filename, size }) => ({ filename, size, contentType: "application/pdf" })),
      rawMailId: null,
      mailId: null,
      contentHash: null,
    });
  }
  const ticket: Ticket = {
    workspaceId,
    id: ticketId,
    createdAt: thread[0]?.createdAt ?? new Date(),
    lastMessageAt: thread.at(-1)?.createdAt ?? new Date(),
    subject: untrusted(demo.subject),
    customerEmail: demo.email,
    customerName: untrusted(demo.name),
    status: thread.at(-1)?.author === "support" ? "answered" : "open",
    revision: thread.filter(({ author }) => author === "customer").length,
    senderUnverified: demo.unverified ?? false,
    hasHiddenText: thread.some(({ hiddenText }) => hiddenText !== null),
    ...UNTRIAGED,
  };
  return { ticket, thread, files };
}

async function buildDigest({ ticket, thread, files }: Built, all: Order[]): Promise<typeof digests.$inferInsert> {
  const own = all.filter(({ email }) => email === ticket.customerEmail).sort((a, b) => +b.placedAt - +a.placedAt);
  const sources = { ticket, thread, files, orders: own, mentions: findMentions(ticket, thread, files) };
  const { reading } = await readTicket(builtinModel, sources);
  return {
    ticketId: ticket.id,
    revision: ticket.revision,
    sources: sourcesVersion(sources),
    model: builtinModel.modelId,
    reading,
    readAt: new Date(),
  };
}

/** Writes the demo shop in bulk. Its summaries are not canned: the built-in reader makes them here. */
export async function seedSandbox(system: System): Promise<{ demo: DemoTicket; ticketId: string }[]> {
  const stored = await inWorkspace(system, async (tx) => {
    await upsertOrders(tx, system, DEMO_ORDERS.map(demoOrder));
    return await tx.select().from(orders);
  });
  const built = await Promise.all(
    DEMO_TICKETS.map(async (demo) => {
      const { ticket, thread, files } = await buildTicket(system, demo);
      const digest = await buildDigest({ ticket, thread, files }, stored);
      return {
        demo,
        ticket: { ...ticket, ...(digest.reading && triageFrom(digest.reading, ticket)) },
        thread,
        files,
        digest,
      };
    }),
  );

  await inWorkspace(system, async (tx) => {
    await tx.insert(tickets).values(built.map(({ ticket }) => ticket));
    await tx.insert(messages).values(built.flatMap(({ thread }) => thread));
    const attached = built.flatMap(({ files }) => files);
    await tx.insert(attachments).values(attached);
    await tx.insert(attachmentChunks).values(attached.flatMap((file) => chunksOf(file, file.content)));
    await tx.insert(digests).values(built.map(({ digest }) => digest));
    const searchable = built.map(({ ticket, thread }) => ({
      ticketId: ticket.id,
      texts: [ticket.subject, ticket.customerEmail, ticket.customerName, ...thread.map(({ text }) => text)],
    }));
    await indexTickets(tx, searchable);
    await record(tx, system, { tool: "create_sandbox", decision: "allowed" });
  });
  return built.map(({ demo, ticket }) => ({ demo, ticketId: ticket.id }));
}
