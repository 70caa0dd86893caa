import type { Proposal } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { titleOf } from "@/lib/approvals/title";
import type { Answer, Block, RunView } from "@/lib/assistant/planner/view-runs";
import type { Entry } from "@/lib/briefing/load-briefing";
import { singleLine } from "@/lib/mail/parse/invisible";
import type { LinkPolicy } from "@/lib/markdown/link-policy";
import { removeLinks } from "@/lib/markdown/remove-links";

/** On one line, so that one ticket's text cannot pose as another's entry, and with no address that a client might follow. */
const inline = (text: Untrusted, links: LinkPolicy): string => removeLinks(singleLine(reveal(text), 2000), links);

function entryText({ ticket, reading, reasons }: Entry, links: LinkPolicy): string {
  const quoted = (text: Untrusted): string => JSON.stringify(inline(text, links));
  const summary = reading ? quoted(reading.summary) : "No summary yet.";
  return `${quoted(ticket.subject)} (${[`ticket ${ticket.id}`, ...reasons].join("; ")}): ${summary}`;
}

function answerText({ claims, related, links }: Answer): string[] {
  const lines = claims.map(({ text, quote, article: { title, version, trust, audience } }) => {
    const claim = text ? `${inline(text, links)} (The article says: "${inline(quote, links)}")` : inline(quote, links);
    return `${claim} [${inline(title, links)}, version ${version}, ${trust}, ${audience}]`;
  });
  const others = related.map(({ title }) => inline(title, links));
  return [
    ...(lines.length > 0 ? lines : ["The knowledge base has no answer to this."]),
    ...(others.length > 0 ? [`Related articles: ${others.join("; ")}`] : []),
  ];
}

function blockText(block: Block, links: LinkPolicy): string[] {
  switch (block.kind) {
    case "notice":
      return [block.text];
    case "digest": {
      const points = block.entry.reading?.points ?? [];
      return [
        entryText(block.entry, links),
        ...points.map(({ kind, from, text }) => `- ${kind} (${from}): ${inline(text, links)}`),
      ];
    }
    case "briefing":
      return block.sections.flatMap(({ title, total, entries }) => [
        `${title} (${total}${total > entries.length ? `, the first ${entries.length} listed` : ""})`,
        ...entries.map((entry) => `${entry.number}. ${entryText(entry, links)}`),
      ]);
    case "answer":
      return answerText(block);
    case "proposal": {
      const { payload } = block.proposal;
      const line = `${titleOf(payload)}: proposed, and waiting for a person. ${block.remark}`.trim();
      return payload.action === "reply" && !block.withdrawn ? [line, "", reveal(payload.body)] : [line];
    }
  }
}

export function proposalJson({ id, status, escalated, expiresAt, payload }: Proposal): object {
  const terms =
    payload.action === "refund"
      ? { orderNumber: payload.orderNumber, amount: payload.amount, currency: payload.currency }
      : { to: payload.to, subject: reveal(payload.subject), body: reveal(payload.body) };
  return { id, action: payload.action, ...terms, status, escalated, expiresAt };
}

export function runJson({ id, status, failure, blocks, says, links, tools, steps, model, tokens }: RunView): object {
  const parts = [...blocks.map((block) => blockText(block, links).join("\n")), says && inline(says, links), failure];
  const claims = blocks.flatMap((block) => (block.kind === "answer" ? block.claims : []));
  return {
    text: parts.filter(Boolean).join("\n\n") || "The assistant did nothing for this request.",
    proposals: blocks.flatMap((block) => (block.kind === "proposal" ? proposalJson(block.proposal) : [])),
    citations: claims.map(({ quote, article: { articleId, version, title, audience, trust } }) => {
      return { articleId, version, title: inline(title, links), audience, trust, quote: inline(quote, links) };
    }),
    runId: id,
    status,
    tools,
    steps: steps.map(({ tool, result }) => ({ tool, result })),
    model,
    tokens,
  };
}
