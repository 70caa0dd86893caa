import { mkdirSync, openSync } from "node:fs";
import path from "node:path";
import { tryLock } from "fs-native-extensions";
import { Refusal } from "./refusal";

function openLockFile(dataDir: string): number {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return openSync(path.join(dataDir, "lock"), "a+");
  } catch (cause) {
    throw new Refusal("invalid_input", `DATA_DIR (${dataDir}) is not a folder that this user can write to.`, { cause });
  }
}

/** Two PGlite processes on one folder lose committed rows. The system drops this lock when its holder dies. */
export function lockDataDir(dataDir: string): void {
  if (tryLock(openLockFile(dataDir))) return;
  throw new Refusal(
    "conflict",
    `Another Countersign process is using ${dataDir}.\nThe embedded database takes one process at a time: stop the other one, or set DATABASE_URL to share a PostgreSQL server.`,
  );
}
