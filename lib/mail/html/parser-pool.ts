import { ParserProcess, type Program } from "./parser-process";

export type PoolSpec = { name: string; size: number; program?: Program };

type Pool = { free: ParserProcess[]; waiting: ((parser: ParserProcess) => void)[] };

// Next.js loads this module once for each bundle, and all of them share the processes.
const shared = globalThis as { countersignParsers?: Map<string, Pool> };
shared.countersignParsers ??= new Map();
const pools = shared.countersignParsers;

function createPool({ name, size, program }: PoolSpec): Pool {
  const parsers = Array.from({ length: size }, () => new ParserProcess(program));
  process.once("exit", () => {
    for (const parser of parsers) parser.stop();
  });
  const pool = { free: [...parsers], waiting: [] };
  pools.set(name, pool);
  return pool;
}

/** Lends one of a pool's processes, as soon as one is free. */
export async function withParser<T>(spec: PoolSpec, work: (parser: ParserProcess) => Promise<T>): Promise<T> {
  const { free, waiting } = pools.get(spec.name) ?? createPool(spec);
  const parser = free.pop() ?? (await new Promise<ParserProcess>((resolve) => waiting.push(resolve)));
  try {
    return await work(parser);
  } finally {
    const next = waiting.shift();
    if (next) next(parser);
    else free.push(parser);
  }
}
