import "server-only";
import type { z } from "zod";
import { parseInput } from "@/lib/runtime/parse-input";
import { Refusal } from "@/lib/runtime/refusal";
import { readBytes } from "./route";

export async function readJson<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
  maxBytes: number = 2 ** 20,
): Promise<z.output<Schema>> {
  const text = new TextDecoder().decode(await readBytes(request, maxBytes));
  try {
    return parseInput(schema, JSON.parse(text));
  } catch (cause) {
    throw cause instanceof SyntaxError ? new Refusal("invalid_input", "The body is not valid JSON.", { cause }) : cause;
  }
}
