import "server-only";
import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Refusal } from "./refusal";
import { settings } from "./settings";

type Purpose = "session" | "approval" | "audit" | "rate-limit" | "credentials";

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

const CIPHER = "aes-256-gcm";
const cipherKey = (owner: unknown): Buffer => Buffer.from(keyedHash("credentials", owner), "hex");

/** The key is derived from `owner`, so a value that is copied to another workspace's row opens nothing there. */
export function encrypt(text: string, owner: unknown): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, cipherKey(owner), nonce);
  const body = Buffer.concat([cipher.update(text), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url");
}

/** Null when the value was altered, or made for another owner or under another secret. */
export function decrypt(encrypted: string, owner: unknown): string | null {
  const bytes = Buffer.from(encrypted, "base64url");
  const key = cipherKey(owner);
  try {
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, 12), { authTagLength: 16 });
    decipher.setAuthTag(bytes.subarray(12, 28));
    return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString();
  } catch {
    return null;
  }
}

export function equalHashes(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));
}
