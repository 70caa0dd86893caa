import "server-only";
import type { z } from "zod";
import type { Person } from "@/lib/auth/actor";
import { can, type Permission } from "@/lib/auth/permissions";
import { currentPerson } from "@/lib/auth/session-cookie";
import { logError } from "@/lib/runtime/log-error";
import { parseInput } from "@/lib/runtime/parse-input";
import { REFUSAL_STATUS, Refusal } from "@/lib/runtime/refusal";
import { errorResponse } from "./route";

/** JSON for a page's own script. Like a page it only reads, so it is not logged and costs a sandbox none of its actions. */
export function personRoute<Schema extends z.ZodType>(
  spec: { tool: string; permission: Permission; input: Schema },
  handler: (person: Person, input: z.output<Schema>) => Promise<object>,
): (request: Request) => Promise<Response> {
  return async (request) => {
    try {
      const person = await currentPerson();
      if (!person) throw new Refusal("unauthenticated", "Sign in again.");
      if (!can(person, spec.permission)) throw new Refusal("forbidden", "Your role may not see this.");
      const input = parseInput(spec.input, Object.fromEntries(new URL(request.url).searchParams));
      return Response.json(await handler(person, input), { headers: { "cache-control": "no-store" } });
    } catch (error) {
      if (error instanceof Refusal) return errorResponse(REFUSAL_STATUS[error.code], error.code, error.message);
      logError(spec.tool, error);
      return errorResponse(500, "internal", "Something went wrong on the server.");
    }
  };
}
