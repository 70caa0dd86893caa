import type { z } from "zod";
import type { Facts, RunStep, Shown } from "@/db/schema";
import type { Task } from "@/lib/assistant/models/ask";
import type { Model } from "@/lib/assistant/models/models";
import type { Caller } from "@/lib/auth/actor";
import type { Permission } from "@/lib/auth/permissions";
import type { RunTicket } from "./run-ticket";

/** One of the caller's requests, and the validated steps that were taken for it. */
export type Turn = { request: string; steps: RunStep[] };

/** What a tool works with. All of it comes from the session, the screen and the database, and none from the planner. */
export type ToolRun = {
  caller: Caller;
  /** Null on the inbox. */
  ticket: RunTicket | null;
  request: string;
  /** Oldest first. */
  earlier: Turn[];
  modelId: string;
  standIn: Model | undefined;
  signal: AbortSignal;
  /** A call with no tools, which is the only kind that may read outsiders' text. */
  ask: <Schema extends z.ZodType>(task: Task<Schema>, input: object) => Promise<z.output<Schema>>;
};

/** `result` goes back to the planner, and `shown` to the person. */
export type ToolOutcome = { result: Facts; shown: Shown | null };

/** A tool reads or proposes. Its input holds enums, handles and numbers, so a model's words have no way through it. */
export type Tool<Input extends z.ZodType<Facts> = z.ZodType<Facts>> = {
  description: string;
  /** Shown while it runs. */
  activity: string;
  permission: Permission;
  input: Input;
  run(run: ToolRun, input: z.output<Input>): Promise<ToolOutcome>;
};

export const defineTool = <Input extends z.ZodType<Facts>>(tool: Tool<Input>): Tool<Input> => tool;

export function ticketOf({ ticket }: ToolRun): RunTicket {
  if (!ticket) throw new Error("A ticket's tool was granted without a ticket.");
  return ticket;
}

/** The planner gets a fixed word, and the person a sentence. */
export function problem(word: string, text: string): ToolOutcome {
  return { result: { problem: word }, shown: { kind: "notice", text } };
}
