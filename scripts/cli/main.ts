import { Refusal } from "@/lib/runtime/refusal";

export type Launcher = { buildApp: () => Promise<void> };

type Command = (args: string[], launcher: Launcher) => Promise<void>;

// Loaded on demand, so that an operator command does not load Next.js.
const COMMANDS: Record<string, () => Promise<Command>> = {
  start: async () => (await import("./start")).start,
  "workspace create": async () => (await import("./operator")).workspaceCreate,
  "member add": async () => (await import("./operator")).memberAdd,
  "member set-role": async () => (await import("./operator")).memberSetRole,
  "key create": async () => (await import("./operator")).keyCreate,
};

const HELP = `Usage: countersign <command>

  start [--dev]
      Migrate the database and serve.
  workspace create --name NAME --admin-email EMAIL
      Create a workspace. Prints its id and an API key with every scope.
  member add --admin-email EMAIL --email EMAIL --name NAME --role viewer|agent|supervisor|admin
      Add a person to that admin's workspace.
  member set-role --email EMAIL --role ROLE
  key create --email EMAIL --scopes read,ingest,import,propose,audit
      Create an API key that acts for that member.

Add --json for output that a program can read. Passwords come from standard input:
  printf %s "$PASSWORD" | countersign workspace create --name Acme --admin-email you@acme.example

On the embedded database, stop the server first. Settings are in docs/settings.md.`;

/** Returns the exit code. */
export async function main(argv: string[], launcher: Launcher): Promise<number> {
  const asksForHelp = argv.length === 0 || argv.some((arg) => ["--help", "-h"].includes(arg));
  const [name, load] = Object.entries(COMMANDS).find(([name]) => `${argv.join(" ")} `.startsWith(`${name} `)) ?? [];
  if (asksForHelp || !name || !load) {
    console[asksForHelp ? "log" : "error"](HELP);
    return asksForHelp ? 0 : 2;
  }

  try {
    await (await load())(argv.slice(name.split(" ").length), launcher);
    return 0;
  } catch (error) {
    const { code, message } = Object(error);
    if (!(error instanceof Refusal || String(code).startsWith("ERR_PARSE_ARGS"))) throw error;
    console.error(message);
    return 1;
  }
}
