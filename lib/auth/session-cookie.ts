import "server-only";
import { headers } from "next/headers";
import NextAuth from "next-auth";
import { getToken } from "next-auth/jwt";
import Credentials from "next-auth/providers/credentials";
import { cache } from "react";
import { secretFor } from "@/lib/runtime/secrets";
import { settings } from "@/lib/runtime/settings";
import type { Person } from "./actor";
import { findSession, type SignedIn } from "./directory";
import { closeSession, openSession, SESSION_LIFETIME } from "./sessions";

const isHttps = (): boolean => settings().APP_URL.startsWith("https:");

// next-auth keeps a session token in its encrypted cookie. Its HTTP routes are not mounted, so the only way in is
// through the actions that check a password or open a sandbox first.
const { signIn, signOut } = NextAuth(() => ({
  secret: secretFor("session"),
  trustHost: true,
  useSecureCookies: isHttps(),
  session: { strategy: "jwt", maxAge: SESSION_LIFETIME / 1000 },
  providers: [
    Credentials({
      credentials: { token: {} },
      authorize: async ({ token }) => (typeof token === "string" && (await findSession(token)) ? { id: token } : null),
    }),
  ],
}));

export async function startSession(person: Person): Promise<void> {
  await signIn("credentials", { token: await openSession(person), redirect: false, redirectTo: "/inbox" });
}

export async function endSession(person: SignedIn): Promise<void> {
  await closeSession(person);
  await signOut({ redirect: false, redirectTo: "/login" });
}

/** The one place where a browser's request becomes an actor. */
export const currentPerson = cache(async (): Promise<SignedIn | null> => {
  const req = { headers: { cookie: (await headers()).get("cookie") ?? "" } };
  const cookie = await getToken({ req, secret: secretFor("session"), secureCookie: isHttps() });
  return cookie?.sub ? findSession(cookie.sub) : null;
});
