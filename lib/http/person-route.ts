import "server-only";
import { Readable } from "node:stream";
import type { z } from "zod";
import type { Person } from "@/lib/auth/actor";
import { type Guarded, guard } from "@/lib/auth/guard";
import { can, type Permission } from "@/lib/auth/permissions";
import { currentPerson } from "@/lib/auth/session-cookie";
import { parseInput } from "@/lib/runtime/parse-input";
import { Refusal } from "@/lib/runtime/refusal";
import { answer, HEADERS, queryOf, type RouteHandler } from "./answer";
import { fileHeaders, type ServedFile } from "./file-headers";

async function signedIn(): Promise<Person> {
  const person = await currentPerson();
  if (!person) throw new Refusal("unauthenticated", "Sign in first.");
  return person;
}

/** An outsider's file, for a signed-in person. Its input is the query and the path. */
export function fileRoute<Schema extends z.ZodType>(
  spec: Guarded & { input: Schema },
  handler: (person: Person, input: z.output<Schema>) => Promise<ServedFile>,
): RouteHandler {
  return (request, { params }) =>
    answer(spec.tool, async () => {
      const person = await signedIn();
      const fields = { ...queryOf(request), ...(await params) };
      const file = await guard(person, spec, () => handler(person, parseInput(spec.input, fields)));
      return new Response(file.content as Uint8Array<ArrayBuffer>, { headers: { ...HEADERS, ...fileHeaders(file) } });
    });
}

/** A CSV file for a signed-in person. The handler's chunks are asked for as the browser takes them. */
export function csvRoute<Schema extends z.ZodType>(
  spec: Guarded & { input: Schema; filename: string },
  handler: (person: Person, input: z.output<Schema>) => Promise<AsyncIterable<string>>,
): RouteHandler {
  const headers = {
    ...HEADERS,
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${spec.filename}"`,
  };
  return (request) =>
    answer(spec.tool, async () => {
      const person = await signedIn();
      const chunks = await guard(person, spec, () => handler(person, parseInput(spec.input, queryOf(request))));
      const body = Readable.toWeb(Readable.from(chunks, { objectMode: false }));
      return new Response(body as ReadableStream<Uint8Array>, { headers });
    });
}

/** JSON for a page's own script. Like a page it only reads, so it is not logged and costs a sandbox none of its actions. */
export function personRoute<Schema extends z.ZodType>(
  spec: { tool: string; permission: Permission; input: Schema },
  handler: (person: Person, input: z.output<Schema>) => Promise<object>,
): RouteHandler {
  return (request) =>
    answer(spec.tool, async () => {
      const person = await signedIn();
      if (!can(person, spec.permission)) throw new Refusal("forbidden", "Your role may not see this.");
      return Response.json(await handler(person, parseInput(spec.input, queryOf(request))), { headers: HEADERS });
    });
}
