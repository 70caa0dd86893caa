import "server-only";
import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Refusal } from "./refusal";
import { settings } from "./settings";

type Purpose = "session" | "approval" | "audit" | "rate-limit";

export function randomToken(): string {
  return randomBytes(32).toString("base64url");
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

function loadOrCreateSecret(): string {
  const file = path.join(/* turbopackIgnore: true */ settings().DATA_DIR, "secret");
  if (!existsSync(/* turbopackIgnore: true */ file)) {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, randomToken(), { mode: 0o600, flag: "wx", flush: true });
  }
  const secret = readFileSync(/* turbopackIgnore: true */ file, "utf8").trim();
  if (secret.length < 32)
    throw new Refusal("invalid_input", `${file} is damaged. Restore it, or delete it to get a new one.`);
  return secret;
}

let master: string | undefined;

/** One secret is stored. Each purpose gets its own key, so a value made for one is worthless for another. */
export function secretFor(purpose: Purpose): string {
  master ??= settings().APP_SECRET ?? loadOrCreateSecret();
  return createHmac("sha256", master).update(purpose).digest("hex");
}

export function keyedHash(purpose: Purpose, value: unknown): string {
  return createHmac("sha256", secretFor(purpose)).update(JSON.stringify(value)).digest("hex");
}

export function equalHashes(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));
}
