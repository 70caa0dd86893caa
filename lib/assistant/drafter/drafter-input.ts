import "server-only";
import type { Tx } from "@/db/client";
import type { Source } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { ReaderInput } from "@/lib/assistant/reader/reader-contract";
import { buildReaderInput } from "@/lib/assistant/reader/reader-input";
import { type Evidence, toEvidence } from "@/lib/knowledge/evidence";
import { rankPassages } from "@/lib/knowledge/retrieve";
import { sourcesOf } from "@/lib/knowledge/sources";
import { aboutObstacle, aboutRefund, firstName, type Situation } from "@/lib/replies/draft-reply";
import type { OpenReply, TicketState } from "@/lib/tickets/view-ticket";

/** All that the drafter sees. Apart from the caller's request, the customer may see every word of it. */
export type DrafterInput = Pick<ReaderInput, "subject" | "messages" | "orders"> & {
  request: string;
  customerName: string | null;
  articles: Evidence[];
  refundStatus: string | null;
  obstacle: string | null;
  earlierDraft: string | null;
};

const PASSAGES_READ = 3;

/** The open draft without the parts that code adds, since those are added afresh. */
function ownWords({ payload }: OpenReply, status: string | null, shopName: string): string {
  const added = [payload.refundStatus && reveal(payload.refundStatus), status];
  const body = added.reduce<string>((text, part) => (part ? text.replace(part, "") : text), reveal(payload.body));
  return (body.endsWith(`\n${shopName}`) ? body.slice(0, -shopName.length) : body).replace(/\n{3,}/g, "\n\n").trim();
}

export async function buildDrafterInput(
  tx: Tx,
  state: TicketState,
  { cards, obstacle }: Situation,
  { request, revised }: { request: string; revised: OpenReply | undefined },
): Promise<{ input: DrafterInput; sources: Source[]; partial: boolean }> {
  const { input: thread, window } = buildReaderInput(state);
  const { subject, messages, orders } = thread;
  const asked = messages.findLast(({ from }) => from === "customer")?.text ?? "";
  const passages = await rankPassages(tx, `${request} ${subject} ${asked}`, {
    readers: "customer",
    limit: PASSAGES_READ,
  });
  const refundStatus = cards.map(aboutRefund).join("\n\n") || null;
  const input = {
    request,
    customerName: firstName(state.ticket),
    subject,
    messages,
    orders,
    articles: toEvidence(passages),
    refundStatus,
    obstacle: refundStatus ? null : aboutObstacle(obstacle, state.workspace),
    earlierDraft: revised ? ownWords(revised, refundStatus, state.workspace.name) : null,
  };
  return { input, sources: sourcesOf([...(revised?.payload.sources ?? []), ...passages]), partial: window.partial };
}
