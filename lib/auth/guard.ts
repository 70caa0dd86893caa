import "server-only";
import { inWorkspace } from "@/db/client";
import { record } from "@/lib/audit/record";
import { Refusal } from "@/lib/runtime/refusal";
import type { Caller } from "./actor";
import { can, type Permission } from "./permissions";
import { charge } from "./rate-limit";

export type Guarded = {
  /** The name under which a refusal is logged. */
  tool: string;
  permission: Permission;
};

/** Every action and API call passes through here: the permission is checked, and any refusal is logged. */
export async function guard<T>(
  caller: Caller & { sandbox?: boolean },
  { tool, permission, target }: Guarded & { target?: string },
  work: () => Promise<T>,
): Promise<T> {
  if (caller.sandbox && tool !== "sign_out") await charge("sandboxAction", caller.workspaceId);
  try {
    if (!can(caller, permission)) {
      const who = caller.kind === "key" ? "This key" : `The ${caller.role} role`;
      throw new Refusal("forbidden", `${who} does not have the permission "${permission}".`);
    }
    return await work();
  } catch (error) {
    // The work's transaction has rolled back, so the refusal gets one of its own.
    if (error instanceof Refusal) {
      await inWorkspace(caller, (tx) => record(tx, caller, { tool, target, decision: "denied", reason: error.reason }));
    }
    throw error;
  }
}
