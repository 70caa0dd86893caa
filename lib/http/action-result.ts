import type { ReactNode } from "react";

export type ActionResult =
  | { tone: "ok" | "notice" | "error"; message: string; details?: string[] }
  /** Rendered on the server, for a result that is not stored anywhere. */
  | { tone: "view"; view: ReactNode }
  | null;

/** One line of a streamed action. The result comes last. */
export type StreamEvent = { activity: string } | { result: ActionResult };

export type FormAction = (previous: ActionResult, form: FormData) => Promise<ActionResult>;
