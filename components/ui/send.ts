import { unstable_rethrow } from "next/navigation";
import type { ActionResult, FormAction } from "@/lib/http/action-result";
import { toast } from "./toaster";

export type Fields = Record<string, string | number | string[]>;

export function unreachable(error: unknown): ActionResult {
  unstable_rethrow(error);
  return { tone: "error", message: "The server did not answer. What you typed is still here: try again." };
}

/** Calls an action that has no form to answer in, and says whether it went through. */
export async function send(action: FormAction, fields: Fields): Promise<boolean> {
  const data = new FormData();
  for (const [name, values] of Object.entries(fields))
    for (const value of [values].flat()) data.append(name, String(value));
  const answer = await action(null, data).catch(unreachable);
  if (answer && "message" in answer) toast(answer.message);
  return answer?.tone !== "error";
}
