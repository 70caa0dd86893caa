import "server-only";
import { inArray } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type Claim, type Proposal, proposals, type Run, type Shown, type Source } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { type Entry, loadEntries, type Section, toSections } from "@/lib/briefing/load-briefing";
import { type ArticleHead, loadHeads } from "@/lib/knowledge/load-articles";
import { allCurrent } from "@/lib/knowledge/sources";
import type { LinkPolicy } from "@/lib/markdown/link-policy";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { loadConversation } from "./conversation";

export type Answer = { claims: (Claim & { article: ArticleHead })[]; related: ArticleHead[]; links: LinkPolicy };

/** A step's references, looked up at the moment of showing. */
export type Block =
  | { kind: "notice"; text: string }
  | { kind: "digest"; entry: Entry }
  | { kind: "briefing"; sections: Section[] }
  | { kind: "proposal"; proposal: Proposal; remark: string; withdrawn: boolean }
  | ({ kind: "answer" } & Answer);

export type RunView = Run & { blocks: Block[]; links: LinkPolicy };

const WITHDRAWN = "This answer is withdrawn, because an article behind it has been changed or deleted. Ask again.";

function ticketIdsIn(shown: Shown): string[] {
  if (shown.kind === "digest") return [shown.ticketId];
  return shown.kind === "briefing" ? shown.sections.flatMap(({ ticketIds }) => ticketIds) : [];
}

const sourcesOfProposal = ({ payload }: Proposal): Source[] => (payload.action === "reply" && payload.sources) || [];

async function resolve(tx: Tx, runs: Run[]): Promise<RunView[]> {
  if (runs.length === 0) return [];
  const { rules, knownDomains, knownLinks } = await loadWorkspace(tx);
  const all = runs.flatMap(({ steps }) => steps.flatMap(({ shown }) => shown ?? []));
  const entries = await loadEntries(tx, all.flatMap(ticketIdsIn), rules.refundWindowDays);
  const proposalIds = all.flatMap((shown) => (shown.kind === "proposal" ? shown.proposalId : []));
  const proposed =
    proposalIds.length > 0 ? await tx.select().from(proposals).where(inArray(proposals.id, proposalIds)) : [];
  const answers = all.filter((shown) => shown.kind === "answer");
  const sources = [...answers.flatMap((answer) => answer.sources), ...proposed.flatMap(sourcesOfProposal)];
  const heads = await loadHeads(tx, [
    ...sources.map(({ articleId }) => articleId),
    ...answers.flatMap(({ related }) => related),
  ]);
  const headsOf = (id: string): ArticleHead[] => heads.filter(({ articleId }) => articleId === id);

  function toBlock(shown: Shown): Block | Block[] {
    switch (shown.kind) {
      case "notice":
        return shown;
      case "digest": {
        const entry = entries.get(shown.ticketId);
        return entry ? { kind: "digest", entry } : [];
      }
      case "briefing":
        return { kind: "briefing", sections: toSections(shown.sections, entries) };
      case "proposal":
        return proposed
          .filter(({ id }) => id === shown.proposalId)
          .map((proposal) => ({ ...shown, proposal, withdrawn: !allCurrent(sourcesOfProposal(proposal), heads) }));
      case "answer":
        if (!allCurrent(shown.sources, heads)) return { kind: "notice", text: WITHDRAWN };
        return {
          kind: "answer",
          claims: shown.claims.flatMap((claim) => headsOf(claim.articleId).map((article) => ({ ...claim, article }))),
          related: shown.related.flatMap(headsOf),
          links: { knownDomains, knownLinks: [...knownLinks, ...shown.links] },
        };
    }
  }

  return runs.map((run) => {
    const interrupted = run.status === "running" && run.deadline < new Date();
    return {
      ...run,
      ...(interrupted && { status: "failed", failure: "The server stopped during this run." }),
      blocks: run.steps.flatMap(({ shown }) => (shown ? toBlock(shown) : [])),
      links: { knownDomains, knownLinks },
    };
  });
}

export function viewRuns(caller: Caller, runs: Run[]): Promise<RunView[]> {
  return inWorkspace(caller, (tx) => resolve(tx, runs));
}

/** This caller's recent runs on this screen, oldest first. */
export function viewConversation(caller: Caller, ticketId: string | null): Promise<RunView[]> {
  return inWorkspace(caller, async (tx) => resolve(tx, await loadConversation(tx, caller, ticketId)));
}
