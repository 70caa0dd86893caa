import { v7 } from "uuid";
import type { Member } from "@/db/schema";
import type { Role, Scope } from "@/db/vocabulary";

type InWorkspace = {
  workspaceId: string;
  /** Shared by the audit events of one request or job. */
  runId: string;
};

export type Person = InWorkspace & { kind: "person"; memberId: string; name: string; role: Role };

/** A key acts for the member who made it, and never beyond that member's present role. */
export type Key = InWorkspace & { kind: "key"; keyId: string; memberId: string; role: Role; scopes: Scope[] };

/** A job, or the operator's command line. Approving takes a `Person`, so neither this nor a key compiles there. */
export type System = InWorkspace & { kind: "system" };

export type Caller = Person | Key;
export type Actor = Caller | System;

export function personActor({ workspaceId, id, name, role }: Member): Person {
  return { kind: "person", workspaceId, runId: v7(), memberId: id, name, role };
}

export function systemActor(workspaceId: string): System {
  return { kind: "system", workspaceId, runId: v7() };
}
