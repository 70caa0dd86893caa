// Every query that comes before a workspace is known. None of them can reach a ticket, an order or a refund.
import "server-only";
import { and, count, eq, gt, inArray, isNotNull, isNull, lt, or, sql } from "drizzle-orm";
import { v7 } from "uuid";
import { beforeWorkspace, only, type Tx } from "@/db/client";
import {
  apiKeys,
  imports,
  type Member,
  mailboxes,
  members,
  rateLimits,
  sessions,
  setupLinks,
  users,
  type Workspace,
  workspaces,
} from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";
import { sha256 } from "@/lib/runtime/secrets";
import { type Key, type Person, personActor, type System, systemActor } from "./actor";

export type SignedIn = Person & { sessionId: string; workspaceName: string; sandbox: boolean };

export async function findSession(token: string): Promise<SignedIn | null> {
  const now = new Date();
  const [row] = await beforeWorkspace((tx) =>
    tx
      .select({ member: members, sessionId: sessions.id, name: workspaces.name, sandboxUntil: workspaces.sandboxUntil })
      .from(sessions)
      .innerJoin(members, and(eq(members.workspaceId, sessions.workspaceId), eq(members.id, sessions.memberId)))
      .innerJoin(workspaces, eq(workspaces.id, sessions.workspaceId))
      .where(
        and(
          eq(sessions.tokenHash, sha256(token)),
          gt(sessions.expiresAt, now),
          or(isNull(workspaces.sandboxUntil), gt(workspaces.sandboxUntil, now)),
        ),
      ),
  );
  if (!row) return null;
  return {
    ...personActor(row.member),
    sessionId: row.sessionId,
    workspaceName: row.name,
    sandbox: row.sandboxUntil !== null,
  };
}

const lookUps = new Map<string, Promise<Key | null>>();

/** Simultaneous requests with one key share a look-up. Its answer is not kept. */
export async function findKey(token: string): Promise<Key | null> {
  const lookUp = lookUps.get(token) ?? readKey(token).finally(() => lookUps.delete(token));
  lookUps.set(token, lookUp);
  const key = await lookUp;
  return key && { ...key, runId: v7() };
}

async function readKey(token: string): Promise<Key | null> {
  const [row] = await beforeWorkspace((tx) =>
    tx
      .select({
        workspaceId: apiKeys.workspaceId,
        keyId: apiKeys.id,
        scopes: apiKeys.scopes,
        memberId: members.id,
        role: members.role,
      })
      .from(apiKeys)
      .innerJoin(members, and(eq(members.workspaceId, apiKeys.workspaceId), eq(members.id, apiKeys.memberId)))
      .where(eq(apiKeys.tokenHash, sha256(token))),
  );
  return row ? { kind: "key", runId: v7(), ...row } : null;
}

/** The address only says whose signing secret to check. It is no authority. */
export async function findWebhookReceiver(workspaceId: string): Promise<System | null> {
  const real = and(eq(workspaces.id, workspaceId), isNull(workspaces.sandboxUntil));
  const [row] = await beforeWorkspace((tx) => tx.select({ id: workspaces.id }).from(workspaces).where(real));
  return row ? systemActor(row.id) : null;
}

/** For scheduled work, which then enters each workspace in a job of its own. */
export async function listRealWorkspaces(): Promise<System[]> {
  const rows = await beforeWorkspace((tx) =>
    tx.select({ id: workspaces.id }).from(workspaces).where(isNull(workspaces.sandboxUntil)),
  );
  return rows.map(({ id }) => systemActor(id));
}

/** Workspaces whose mailbox no instance is reading. A database policy hides all other rows. */
export async function listUnwatchedMailboxes(): Promise<System[]> {
  const rows = await beforeWorkspace((tx) => tx.select({ id: mailboxes.workspaceId }).from(mailboxes));
  return rows.map(({ id }) => systemActor(id));
}

export async function findLogin(email: string): Promise<{ member: Member; passwordHash: string } | undefined> {
  const [row] = await beforeWorkspace((tx) =>
    tx
      .select({ member: members, passwordHash: users.passwordHash })
      .from(users)
      .innerJoin(members, eq(members.userId, users.id))
      .where(eq(users.email, email)),
  );
  return row;
}

export async function countWorkspaces(kind: "real" | "sandbox"): Promise<number> {
  const ofKind = kind === "real" ? isNull(workspaces.sandboxUntil) : isNotNull(workspaces.sandboxUntil);
  return only(await beforeWorkspace((tx) => tx.select({ total: count() }).from(workspaces).where(ofKind))).total;
}

export type NewMember = Pick<Member, "name" | "role"> & { login: { email: string; passwordHash: string } | null };

async function insertMember(tx: Tx, workspaceId: string, { name, role, login }: NewMember): Promise<Member> {
  const [user] = login ? await tx.insert(users).values(login).onConflictDoNothing().returning({ id: users.id }) : [];
  if (login && !user) throw new Refusal("conflict", `${login.email} already has a login. Use another address.`);
  return only(await tx.insert(members).values({ workspaceId, userId: user?.id, name, role }).returning());
}

export function registerMember(workspaceId: string, member: NewMember): Promise<Member> {
  return beforeWorkspace((tx) => insertMember(tx, workspaceId, member));
}

/** A setup token is spent in the same transaction, so it makes one workspace however many race for it. */
export function registerWorkspace(
  workspace: Pick<Workspace, "name" | "rules" | "sandboxUntil">,
  admin: NewMember,
  setupToken?: string,
): Promise<Member> {
  return beforeWorkspace(async (tx) => {
    if (setupToken !== undefined) {
      const spent = await tx.delete(setupLinks).where(liveSetupLink(setupToken)).returning();
      if (spent.length === 0) throw new Refusal("forbidden", "This setup link has been used or has expired.");
    }
    if (!workspace.sandboxUntil) await tx.delete(setupLinks);
    const id = v7();
    await tx.insert(workspaces).values({ id, ...workspace });
    return insertMember(tx, id, admin);
  });
}

const liveSetupLink = (token: string) =>
  and(eq(setupLinks.tokenHash, sha256(token)), gt(setupLinks.expiresAt, new Date()));

export async function isSetupLinkLive(token: string): Promise<boolean> {
  return (await beforeWorkspace((tx) => tx.$count(setupLinks, liveSetupLink(token)))) > 0;
}

export function replaceSetupLink(token: string, expiresAt: Date): Promise<void> {
  return beforeWorkspace(async (tx) => {
    await tx.delete(setupLinks);
    await tx.insert(setupLinks).values({ tokenHash: sha256(token), expiresAt });
  });
}

/** Adds to a counter in one statement, so simultaneous attempts cannot slip under a limit. */
export function addToCounter(key: string, step: number, expiresAt: Date): Promise<typeof rateLimits.$inferSelect> {
  return beforeWorkspace(async (tx) => {
    await tx.delete(rateLimits).where(and(eq(rateLimits.key, key), lt(rateLimits.expiresAt, new Date())));
    const upsert = tx
      .insert(rateLimits)
      .values({ key, count: Math.max(step, 0), expiresAt })
      .onConflictDoUpdate({ target: rateLimits.key, set: { count: sql`${rateLimits.count} + ${step}` } });
    return only(await upsert.returning());
  });
}

/** A database policy keeps this from reaching a real workspace. */
export async function removeSandboxes(ids: string[]): Promise<void> {
  await beforeWorkspace((tx) => tx.delete(workspaces).where(inArray(workspaces.id, ids)));
}

export function removeExpired(now: Date = new Date()): Promise<void> {
  return beforeWorkspace(async (tx) => {
    await tx.delete(workspaces).where(lt(workspaces.sandboxUntil, now));
    await tx.delete(imports).where(lt(imports.expiresAt, now));
    await tx.delete(sessions).where(lt(sessions.expiresAt, now));
    await tx.delete(rateLimits).where(lt(rateLimits.expiresAt, now));
  });
}

export async function pingDatabase(): Promise<void> {
  await beforeWorkspace(async () => {});
}
