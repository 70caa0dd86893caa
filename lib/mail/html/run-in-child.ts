import { MAX_CHILDREN } from "@/lib/mail/limits";
import type { Jobs } from "./child";
import { withParser } from "./parser-pool";

/**
 * Runs a job in a sandboxed process. Null means that it could not be done, and the caller keeps the mail without it.
 * A second process starts only while the first is busy, so one slow mail does not hold up the next.
 */
export async function runInChild<Name extends keyof Jobs>(
  name: Name,
  input: Jobs[Name]["input"],
): Promise<Jobs[Name]["output"] | null> {
  try {
    const output = await withParser({ name: "mail", size: MAX_CHILDREN }, (parser) => parser.run({ name, input }));
    return output as Jobs[Name]["output"] | null;
  } catch (error) {
    console.error("A mail is kept unread, because its parser could not run:", error);
    return null;
  }
}
