import { listEvents } from "@/lib/audit/list-events";
import { route } from "@/lib/http/route";
import { idPageInput } from "@/lib/runtime/paging";

export const GET = route({ tool: "list_audit", permission: "audit:read", input: idPageInput }, async (key, input) => {
  const { rows, nextCursor } = await listEvents(key, input);
  const events = rows.map(({ id, createdAt, runId, tool, principal, target, argsHash, decision, reason }) => ({
    id,
    time: createdAt,
    runId,
    tool,
    principal,
    target,
    argsHash,
    decision,
    reason,
  }));
  return { events, nextCursor };
});
