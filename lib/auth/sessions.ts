import "server-only";
import { eq } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { sessions } from "@/db/schema";
import { record } from "@/lib/audit/record";
import { randomToken, sha256 } from "@/lib/runtime/secrets";
import { after, DAY } from "@/lib/runtime/time";
import type { Person } from "./actor";
import type { SignedIn } from "./directory";

export const SESSION_LIFETIME = 7 * DAY;

/** Returns the token for the cookie. It says nothing about who holds it: that is read from the database each time. */
export function openSession(person: Person): Promise<string> {
  const token = randomToken();
  return inWorkspace(person, async (tx) => {
    await tx
      .insert(sessions)
      .values({ tokenHash: sha256(token), memberId: person.memberId, expiresAt: after(SESSION_LIFETIME) });
    await record(tx, person, { tool: "sign_in", decision: "allowed" });
    return token;
  });
}

export function closeSession(person: SignedIn): Promise<void> {
  return inWorkspace(person, async (tx) => {
    await tx.delete(sessions).where(eq(sessions.id, person.sessionId));
    await record(tx, person, { tool: "sign_out", decision: "allowed" });
  });
}
