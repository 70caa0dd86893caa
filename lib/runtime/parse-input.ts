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
