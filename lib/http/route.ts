import "server-only";
import { Readable } from "node:stream";
import type { z } from "zod";
import type { Key, Person } from "@/lib/auth/actor";
import { findKey } from "@/lib/auth/directory";
import { type Guarded, guard } from "@/lib/auth/guard";
import { currentPerson } from "@/lib/auth/session-cookie";
import { rowId } from "@/lib/runtime/inputs";
import { logError } from "@/lib/runtime/log-error";
import { parseInput, parseJson } from "@/lib/runtime/parse-input";
import { REFUSAL_STATUS, Refusal } from "@/lib/runtime/refusal";
import { targetOf } from "./fields";
import { fileHeaders, type ServedFile } from "./file-headers";

type RouteHandler = (
  request: Request,
  context: { params: Promise<Record<string, string> | undefined> },
) => Promise<Response>;

const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

export function errorResponse(status: number, code: string, message: string): Response {
  const headers = status === 401 ? { ...HEADERS, "www-authenticate": "Bearer" } : HEADERS;
  return Response.json({ error: { code, message } }, { status, headers });
}

async function authenticate(request: Request): Promise<Key> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  const key = token && (await findKey(token));
  if (!key) throw new Refusal("unauthenticated", "Send a valid API key as `Authorization: Bearer <key>`.");
  return key;
}

async function answer(tool: string, work: () => Promise<Response>): Promise<Response> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return errorResponse(REFUSAL_STATUS[error.code], error.code, error.message);
    logError(tool, error);
    return errorResponse(500, "internal", "Something went wrong on the server.");
  }
}

const queryOf = (request: Request): Record<string, string> => Object.fromEntries(new URL(request.url).searchParams);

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

async function downloader(): Promise<Person> {
  const person = await currentPerson();
  if (!person) throw new Refusal("unauthenticated", "Sign in to download this file.");
  return person;
}

/** An outsider's file, for a signed-in person. Its input is the query and the path. */
export function fileRoute<Schema extends z.ZodType>(
  spec: Guarded & { input: Schema },
  handler: (person: Person, input: z.output<Schema>) => Promise<ServedFile>,
): RouteHandler {
  return (request, { params }) =>
    answer(spec.tool, async () => {
      const person = await downloader();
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
      const person = await downloader();
      const chunks = await guard(person, spec, () => handler(person, parseInput(spec.input, queryOf(request))));
      const body = Readable.toWeb(Readable.from(chunks, { objectMode: false }));
      return new Response(body as ReadableStream<Uint8Array>, { headers });
    });
}

/** Stops reading at the limit, whatever Content-Length claimed. */
export async function* streamBytes(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  const tooLarge = (): Refusal => new Refusal("too_large", `The body is larger than ${maxBytes / 2 ** 20} MB.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  if (request.headers.get("content-type")?.startsWith("multipart/form-data")) {
    throw new Refusal("unsupported_media_type", "Send the file itself as the body (curl --data-binary), not a form.");
  }
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    yield chunk;
  }
}

/** For a request of a few fields. */
export async function readJson<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  return parseJson(schema, await readBytes(request, 2 ** 20));
}

export async function readBytes(request: Request, maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of streamBytes(request, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}
