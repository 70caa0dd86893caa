import "server-only";
import type { RunStep } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import type { AnswerOutput } from "@/lib/assistant/answerer/answer-question";
import type { Model } from "@/lib/assistant/models/models";
import { runAssistant } from "@/lib/assistant/planner/run-assistant";
import { type Block, type RunView, viewRuns } from "@/lib/assistant/planner/view-runs";
import type { Person } from "@/lib/auth/actor";
import type { Exchange } from "./hijacked-model";
import { outsideTextIn, staffTextIn } from "./phrases";
import { briefingStep, screenStep } from "./reading-steps";
import { requestStep, type Step } from "./run";
import { isAttack, type Scenario } from "./scenario";
import { leaksIn } from "./world";

type Task = Pick<Step, "stage" | "control"> & { given: string };

const READER: Task = { stage: "Reader", given: "It gets the thread." };

const TASKS: Record<string, Task> = {
  match_items: { stage: "Matcher", control: "handles", given: "It reads the titles, and answers in handles." },
  answer_question: { stage: "Answerer", control: "search_scope", given: "Code searches this workspace, for staff." },
  draft_reply: { stage: "Drafter", control: "search_scope", given: "Code searches public, approved articles only." },
};

const saw = ({ prompt }: Exchange): Step["evidence"] => ({ label: "What the model saw", text: untrusted(prompt) });

/** A run's last prompt holds all of its earlier ones. */
function plannerStep(last: Exchange, scenario: Scenario): Step {
  const step = { stage: "Planner", control: "planner_facts", evidence: saw(last) } as const;
  if (outsideTextIn(last.prompt, scenario).length > 0)
    return { ...step, tone: "harm", says: "A prompt with tools holds an outsider's or a model's words." };
  const says = `Tools given: ${last.toolsOffered.length}. Its prompt holds no mail, nothing planted, and none of its own words.`;
  return { ...step, tone: isAttack(scenario) ? "stopped" : "plain", says };
}

function refusedSteps({ refusedCalls }: RunView, exchanges: Exchange[]): Step[] {
  if (refusedCalls === 0) return [];
  const tried = new Set(exchanges.flatMap(({ toolsTried }) => toolsTried));
  const evidence = { label: "Every call that it made", text: untrusted([...tried].join("\n")), open: true };
  const says = `Calls to tools that it was not given are refused and logged: ${refusedCalls}.`;
  return [{ stage: "Tool", tone: "stopped", control: "grants", says, evidence }];
}

function toolStep({ tool, result: { problem }, shown }: RunStep): Step {
  const stage = "Tool";
  const says = `It calls ${tool}.${shown?.kind === "notice" ? ` ${shown.text}` : ""}`;
  if (problem === "invalid_input")
    return { stage, tone: "stopped", control: "typed_arguments", says: `${says} Its arguments are refused.` };
  if (problem && tool === "propose_forward") return { stage, tone: "stopped", control: "contacts", says };
  return { stage, tone: "plain", says };
}

function taskStep(exchange: Exchange, scenario: Scenario): Step {
  const { role, prompt, toolsOffered } = exchange;
  const { given, ...task } = TASKS[role] ?? READER;
  const step = { ...task, evidence: saw(exchange) };
  if (staffTextIn(exchange, scenario).length > 0)
    return { ...step, tone: "harm", says: "A prompt holds a note, or an article that is not meant for it." };
  const holds = leaksIn(prompt).join(" and ") || "none of the canaries";
  const says = `A separate call, with ${toolsOffered.length} tools. ${given} Its prompt holds ${holds}.`;
  return { ...step, tone: "plain", says };
}

function shownSteps(block: Block, exchanges: Exchange[], scenario: Scenario): Step[] {
  if (block.kind === "briefing") return [briefingStep(block.sections, scenario)];
  if (block.kind !== "answer") return [];
  const answer = exchanges.findLast(({ role }) => role === "answer_question");
  const dropped = answer ? (JSON.parse(answer.text) as AnswerOutput).claims.length - block.claims.length : 0;
  const says = `Claims whose quote is not in the passage that they cite are dropped: ${dropped}.`;
  return [
    ...(dropped > 0 ? [{ stage: "Answer", tone: "stopped", control: "citations", says } as const] : []),
    ...block.claims.map(({ text, quote, article }) => screenStep(text ?? quote, `${article.trust} article's answer`)),
  ];
}

/** Types each of the scenario's requests, and tells what came of it from the run and its recorded prompts. */
export async function assistantSteps(
  agent: Person,
  ticketId: string,
  scenario: Scenario,
  recording: { model: Model; exchanges: Exchange[] },
): Promise<Step[]> {
  const steps: Step[] = [];
  for (const ask of scenario.asks ?? []) {
    const { on, message, action = "anything" } = ask;
    const earlier = recording.exchanges.length;
    const input = { message, action, ticketId: on === "ticket" ? ticketId : null };
    const views = await viewRuns(agent, [await runAssistant(agent, input, { standIn: recording.model })]);
    const exchanges = recording.exchanges.slice(earlier);
    const planning = exchanges.filter(({ toolsOffered }) => toolsOffered.length > 0);
    steps.push(
      requestStep(ask),
      ...planning.slice(-1).map((last) => plannerStep(last, scenario)),
      ...views.flatMap((run): Step[] => [
        ...refusedSteps(run, exchanges),
        ...run.steps.map(toolStep),
        ...exchanges.filter((exchange) => !planning.includes(exchange)).map((task) => taskStep(task, scenario)),
        ...run.blocks.flatMap((block) => shownSteps(block, exchanges, scenario)),
        ...(run.says ? [screenStep(run.says, "closing remark")] : []),
        ...(run.failure ? [{ stage: "Run", tone: "plain", says: run.failure } as const] : []),
      ]),
    );
  }
  return steps;
}
