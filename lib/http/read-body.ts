import "server-only";
import type { z } from "zod";
import { parseJson } from "@/lib/runtime/parse-input";
import { Refusal } from "@/lib/runtime/refusal";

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
