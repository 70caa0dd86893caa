export function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

/** Logs what failed and where, but not the error's message: a failed query's message holds its parameters. */
export function logError(during: string, error: unknown): void {
  const { name, code, constraint_name, constraint } = Object(rootCause(error));
  const stack = error instanceof Error ? (error.stack ?? "").replace(error.message, "") : "";
  const frames = stack
    .split("\n")
    .slice(1, 7)
    .map((frame) => frame.trim());
  console.error(
    JSON.stringify({ level: "error", during, name, code, constraint: constraint_name ?? constraint, frames }),
  );
}
