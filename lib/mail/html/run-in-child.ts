import { MAX_CHILDREN } from "@/lib/mail/limits";
import type { Jobs } from "./child";
import { ParserProcess } from "./parser-process";

type Pool = { free: ParserProcess[]; waiting: ((parser: ParserProcess) => void)[] };

// Next.js loads this module once for each bundle, and all of them share the processes.
const shared = globalThis as { countersignMailParsers?: Pool };

/**
 * Runs a job in a sandboxed process. Null means that it could not be done, and the caller keeps the mail without it.
 * A second process starts only while the first is busy, so one slow mail does not hold up the next.
 */
export async function runInChild<Name extends keyof Jobs>(
  name: Name,
  input: Jobs[Name]["input"],
): Promise<Jobs[Name]["output"] | null> {
  shared.countersignMailParsers ??= createPool();
  const { free, waiting } = shared.countersignMailParsers;
  const parser = free.pop() ?? (await new Promise<ParserProcess>((resolve) => waiting.push(resolve)));
  try {
    return (await parser.run({ name, input })) as Jobs[Name]["output"] | null;
  } catch (error) {
    console.error("A mail is kept unread, because its parser could not run:", error);
    return null;
  } finally {
    const next = waiting.shift();
    if (next) next(parser);
    else free.push(parser);
  }
}

function createPool(): Pool {
  const parsers = Array.from({ length: MAX_CHILDREN }, () => new ParserProcess());
  process.once("exit", () => {
    for (const parser of parsers) parser.stop();
  });
  return { free: [...parsers], waiting: [] };
}
