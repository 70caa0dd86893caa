import "server-only";
import { refresh } from "next/cache";
import { headers } from "next/headers";
import { redirect, unstable_rethrow } from "next/navigation";
import type { z } from "zod";
import type { SignedIn } from "@/lib/auth/directory";
import { type Guarded, guard } from "@/lib/auth/guard";
import { currentPerson } from "@/lib/auth/session-cookie";
import { CLIENT_ADDRESS_HEADER } from "@/lib/runtime/client-address";
import { logError } from "@/lib/runtime/log-error";
import { parseInput } from "@/lib/runtime/parse-input";
import { Refusal } from "@/lib/runtime/refusal";
import type { ActionResult, FormAction } from "./action-result";
import { formFields, targetOf } from "./fields";

// biome-ignore lint/suspicious/noConfusingVoidType: most handlers have nothing to say
type Handler<Who, Schema extends z.ZodType> = (who: Who, input: z.output<Schema>) => Promise<ActionResult | void>;

export async function answer(name: string, work: () => ReturnType<Handler<never, never>>): Promise<ActionResult> {
  try {
    return (await work()) ?? null;
  } catch (error) {
    unstable_rethrow(error);
    if (error instanceof Refusal) return { tone: "error", message: error.message };
    logError(name, error);
    return { tone: "error", message: "Something went wrong on the server. Reload to see where things stand." };
  }
}

/** A server action is a public endpoint. This gives each one its actor, permission check, input and errors. */
export function action<Schema extends z.ZodType>(
  spec: Guarded & { input: Schema },
  handler: Handler<SignedIn, Schema>,
): FormAction {
  return async (_previous, form) => {
    const person = await currentPerson();
    if (!person) redirect("/login");
    const result = await answer(spec.tool, () => {
      const fields = formFields(form);
      return guard(person, { ...spec, target: targetOf(fields) }, () =>
        handler(person, parseInput(spec.input, fields)),
      );
    });
    // After a refusal too, since it often means that the page is out of date.
    refresh();
    return result;
  };
}

/** For the ways in, where there is no actor yet. The handler gets the client's address, to throttle by. */
export function publicAction<Schema extends z.ZodType>(
  spec: { tool: string; input: Schema },
  handler: Handler<string, Schema>,
): FormAction {
  return (_previous, form) =>
    answer(spec.tool, async () => {
      const address = (await headers()).get(CLIENT_ADDRESS_HEADER) ?? "unknown";
      return handler(address, parseInput(spec.input, formFields(form)));
    });
}
