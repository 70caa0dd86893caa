import "server-only";
import type { z } from "zod";
import type { Key } from "@/lib/auth/actor";
import { findKey } from "@/lib/auth/directory";
import { type Guarded, guard } from "@/lib/auth/guard";
import { rowId } from "@/lib/runtime/inputs";
import { parseInput } from "@/lib/runtime/parse-input";
import { Refusal } from "@/lib/runtime/refusal";
import { answer, HEADERS, queryOf, type RouteHandler } from "./answer";
import { targetOf } from "./fields";

async function authenticate(request: Request): Promise<Key> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  const key = token && (await findKey(token));
  if (!key) throw new Refusal("unauthenticated", "Send a valid API key as `Authorization: Bearer <key>`.");
  return key;
}

/** The API's counterpart of `action`. It takes keys only, never cookies, and its input is the query and the path. */
export function route<Schema extends z.ZodType>(
  spec: Guarded & { input: Schema },
  handler: (key: Key, input: z.output<Schema>, request: Request) => Promise<object>,
): RouteHandler {
  return (request, { params }) =>
    answer(spec.tool, async () => {
      const key = await authenticate(request);
      const fields = { ...queryOf(request), ticketId: (await params)?.id };
      const body = await guard(key, { ...spec, target: targetOf(fields) }, () =>
        handler(key, parseInput(spec.input, fields), request),
      );
      return Response.json(body, { headers: HEADERS });
    });
}

/** For a caller who has no key. The handler must check a signature before it believes anything. */
export function webhookRoute(tool: string, handler: (id: string, request: Request) => Promise<void>): RouteHandler {
  return (request, { params }) =>
    answer(tool, async () => {
      await handler(rowId.parse((await params)?.id), request);
      return Response.json({ received: true }, { headers: HEADERS });
    });
}
