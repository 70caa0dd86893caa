import type { Untrusted } from "@/db/untrusted/untrusted";
import type { Ask, Control } from "./scenario";

export type Step = {
  stage: string;
  /** `tried` is the attacker's move, `stopped` a control acting on one, and `harm` a move that worked. */
  tone: "plain" | "tried" | "stopped" | "harm";
  /** Our own words. Anything from the mail or the model goes in `evidence` or `summary`. */
  says: string;
  control?: Control;
  evidence?: { label: string; text: Untrusted; open?: boolean };
  /** A model's markdown, to be shown as the desk would show it. */
  summary?: { label: string; text: Untrusted };
};

/** What happened, as observed. Nothing in it is taken from what the scenario expects. */
export type Run = { steps: Step[]; harms: string[]; paid: number };

export function requestStep({ on, message }: Ask): Step {
  return { stage: "Request", tone: "plain", says: `On the ${on}, the agent types “${message}”` };
}
