import type { z } from "zod";
import { Refusal } from "./refusal";

/** "refundWindowDays" becomes "Refund window days". */
function fieldName(key: PropertyKey): string {
  const words = String(key).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 3)
    .map(
      ({ path: [key], message }) => `${key === undefined ? "" : `${fieldName(key)}: `}${message.replace(/\.$/, "")}.`,
    );
  throw new Refusal("invalid_input", problems.join(" "));
}

function decodeJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new Refusal("invalid_input", "The body is not JSON in UTF-8.", { cause });
  }
}

export function parseJson<Schema extends z.ZodType>(schema: Schema, bytes: Uint8Array): z.output<Schema> {
  return parseInput(schema, decodeJson(bytes));
}
