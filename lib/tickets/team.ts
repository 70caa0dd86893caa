import "server-only";
import type { Tx } from "@/db/client";
import { type Member, members } from "@/db/schema";
import { roleHolds } from "@/lib/auth/permissions";

export type Teammate = Pick<Member, "id" | "name" | "role">;

export const canBeAssigned = ({ role }: Pick<Member, "role">): boolean => roleHolds(role, "ticket:triage");

/** Everybody, since a member who has become a viewer may still hold tickets. */
export function loadTeam(tx: Tx): Promise<Teammate[]> {
  return tx.select({ id: members.id, name: members.name, role: members.role }).from(members).orderBy(members.name);
}
