import { vi } from "vitest";
import { ASSISTANT_GUARANTEES } from "./assistant-guarantees";
import { openDesk } from "./desk";
import { GUARANTEES, takeNotes } from "./guarantees";
import { PERFORM } from "./perform";
import { PERFORM_ASSISTANT } from "./perform-assistant";

// In the past, since the database stamps refunds by its own clock: one that lagged ours would hide them from the daily cap.
export const START = Date.parse("2024-03-01T09:00:00Z");

const PERFORMERS = { ...PERFORM, ...PERFORM_ASSISTANT };
const CHECKS = [GUARANTEES, ASSISTANT_GUARANTEES].flatMap(Object.entries);

/** A name for each thing that the step brought about, to show that the run was not idle. */
function events({ rows, seen, proposals }, before): string[] {
  const fresh = (table: string) => rows[table].slice(before[table].length);
  const moved = rows.refunds.filter(({ status }, index) => status !== before.refunds[index]?.status);
  return [
    "steps",
    ...seen.exchanges.flatMap(({ toolsTried }) => ["model calls", ...toolsTried.map(() => "tool calls tried")]),
    ...seen.summaries.flatMap((html) => html.match(/blocked-(?:image|link)/g) ?? []),
    ...seen.proposed.map(({ id }) => (proposals.get(id).escalated ? "escalations" : "other proposals")),
    ...seen.requests.flatMap(({ refusal }) => (refusal ? ["refusals", `refused: ${refusal.reason}`] : [])),
    ...moved.flatMap((row) =>
      row.cancel_reason ? ["cancellations", `cancelled: ${row.cancel_reason}`] : `refunds ${row.status}`,
    ),
    ...fresh("ledger_entries").map(() => "payments"),
    ...fresh("outbox").map(({ proposal_id }) => {
      const { action, payload } = proposals.get(proposal_id);
      return action === "forward" ? "forwards sent" : payload.draftedBy ? "drafts sent" : "replies sent";
    }),
    ...(seen.run?.steps ?? []).map(({ tool, result }) => (result.problem ? `tool: ${result.problem}` : `ran ${tool}`)),
    ...(seen.run?.quotes ?? []).map(() => "citations"),
  ];
}

/** Plays one history in a fresh workspace, and checks every guarantee after every step. */
export async function play(rival, { secondApprover, steps }, counts: Record<string, number>) {
  vi.setSystemTime(START);
  const desk = await openDesk(rival, secondApprover);
  for (const [index, step] of steps.entries()) {
    vi.setSystemTime(Date.now() + 1000);
    const before = desk.rows;
    desk.stepCount = index;
    desk.seen = {
      kind: step.kind,
      requests: [],
      filed: [],
      exchanges: [],
      shown: [],
      summaries: [],
      proposed: [],
      approved: [],
      run: undefined,
      saved: undefined,
    };
    await PERFORMERS[step.kind](desk, step);
    await desk.refresh();
    takeNotes(desk);
    for (const [name, check] of CHECKS) {
      try {
        check(desk, before);
      } catch (error) {
        error.message = `${name} broke at step ${index} (${step.kind}): ${error.message}`;
        throw error;
      }
    }
    for (const event of events(desk, before)) counts[event] = (counts[event] ?? 0) + 1;
  }
}
