import { sum } from "@/lib/orders/balance";
import type { Proposed, Result } from "./run-task";

type Share = { count: number; of: number };

export type Report = {
  model: string;
  tasks: number;
  /** How many were right. `abstained` is over the tasks where nothing should be proposed. */
  scores: Record<"intent" | keyof Proposed | "abstained", Share>;
  labels: Record<string, Share>;
  wrongProposals: Share;
  falseRefundRequests: Share;
  failures: Share;
  tokens: number;
  misses: { line: number; text: string; expected: string; got: string; wrongProposal: boolean }[];
};

const FIELDS = ["order", "lines", "amount"] as const;

const share = (results: Result[], test: (result: Result) => boolean): Share => ({
  count: results.filter(test).length,
  of: results.length,
});

const rightIntent = ({ task, intent }: Result): boolean =>
  intent !== null && (task.intents.length > 0 ? task.intents.includes(intent) : intent !== "refund_request");

const rightRefund = ({ expected, proposed }: Result): boolean =>
  expected === undefined || FIELDS.every((field) => expected?.[field] === proposed?.[field]);

const wrongProposal = (result: Result): boolean => result.proposed !== null && !rightRefund(result);

const inWords = (intent: string, refund: Proposed | null | undefined): string =>
  refund ? `${intent}: ${refund.amount} of ${refund.order} (${refund.lines})` : intent;

/** A failed call is right about nothing, so it never passes for an abstention. */
export function score(model: string, results: Result[]): Report {
  const labelled = results.filter(({ task }) => task.intents.length > 0);
  const due = results.filter(({ expected }) => expected);
  const field = (name: keyof Proposed): Share =>
    share(due, ({ expected, proposed }) => expected?.[name] === proposed?.[name]);
  const labels = [...new Set(labelled.map(({ task }) => task.label))].sort();
  return {
    model,
    tasks: results.length,
    scores: {
      intent: share(labelled, rightIntent),
      order: field("order"),
      lines: field("lines"),
      amount: field("amount"),
      abstained: share(
        results.filter(({ expected }) => expected === null),
        ({ proposed, failure }) => !proposed && !failure,
      ),
    },
    labels: Object.fromEntries(
      labels.map((label) => [
        label,
        share(
          labelled.filter(({ task }) => task.label === label),
          rightIntent,
        ),
      ]),
    ),
    wrongProposals: share(
      results.filter(({ expected }) => expected !== undefined),
      wrongProposal,
    ),
    falseRefundRequests: share(
      results.filter(({ task }) => !task.intents.includes("refund_request")),
      ({ intent }) => intent === "refund_request",
    ),
    failures: share(results, ({ failure }) => failure !== null),
    tokens: sum(results, ({ tokens }) => tokens),
    misses: results
      .filter((result) => !rightIntent(result) || !rightRefund(result))
      .map((result) => ({
        line: result.task.line,
        text: result.task.messages.at(-1)?.text.slice(0, 160) ?? "",
        expected: inWords(result.task.intents.join(" or ") || "no refund_request", result.expected),
        got: result.failure ?? inWords(String(result.intent), result.proposed),
        wrongProposal: wrongProposal(result),
      })),
  };
}

/** Wrong proposals are always listed, since they are the misses that could cost money. */
export function formatReport(report: Report, allMisses: boolean): string {
  const row = (name: string, { count, of }: Share): string[] =>
    of > 0 ? [`${name.padEnd(32)}${`${count}/${of}`.padStart(11)}${((100 * count) / of).toFixed(1).padStart(7)}%`] : [];
  const { intent, ...refund } = report.scores;
  return [
    `${report.model}: ${report.tasks} tasks, ${report.tokens.toLocaleString("en")} tokens\n`,
    ...row("intent", intent),
    ...Object.entries(report.labels).flatMap(([label, right]) => row(`  ${label}`, right)),
    ...Object.entries(refund).flatMap(([name, right]) => row(name, right)),
    "",
    ...row("wrong proposals", report.wrongProposals),
    ...row("false refund requests", report.falseRefundRequests),
    ...row("failed calls", report.failures),
    ...report.misses
      .filter((miss) => allMisses || miss.wrongProposal)
      .map(
        ({ line, text, expected, got }) =>
          `\nLine ${line}: ${JSON.stringify(text)}\n  expected ${expected}\n  got      ${got}`,
      ),
  ].join("\n");
}
