import "server-only";
import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { randomToken } from "@/lib/runtime/secrets";

export const MAX_PASSWORD_LENGTH = 256;

export const newPassword = z
  .string()
  .min(10, "must be at least 10 characters long")
  .max(MAX_PASSWORD_LENGTH, `must be at most ${MAX_PASSWORD_LENGTH} characters long`);

/** Argon2id, with 19 MiB and two passes. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"), { memoryCost: 19_456, timeCost: 2 });
}

let decoy: Promise<string> | undefined;

/** With no stored hash it checks a decoy, so an unknown address takes as long as a wrong password. */
export async function verifyPassword(stored: string | undefined, password: string): Promise<boolean> {
  decoy ??= hashPassword(randomToken());
  return verify(stored ?? (await decoy), password.normalize("NFKC"));
}
