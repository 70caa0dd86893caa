import "server-only";
import { APICallError, type LanguageModelMiddleware } from "ai";
import { desc, sql } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, only } from "@/db/client";
import { tokenUse, type Workspace, workspaces } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { Refusal } from "@/lib/runtime/refusal";
import { settings } from "@/lib/runtime/settings";
import { isoDate } from "@/lib/runtime/time";

/** The key is the operator's, so an admin can lower the operator's allowance and not raise it. */
export function dailyBudget({ dailyTokens }: Workspace): number {
  return Math.min(dailyTokens ?? Number.POSITIVE_INFINITY, settings().AI_DAILY_TOKENS);
}

/** Returns the day's new total. It is one statement, so simultaneous calls cannot all slip under the budget. */
function addTokens(workspaceId: string, day: string, tokens: number): Promise<number> {
  return inWorkspace({ workspaceId }, async (tx) => {
    const upsert = tx
      .insert(tokenUse)
      .values({ day, tokens })
      .onConflictDoUpdate({
        target: [tokenUse.workspaceId, tokenUse.day],
        set: { tokens: sql`${tokenUse.tokens} + ${tokens}` },
      });
    return only(await upsert.returning()).tokens;
  });
}

const estimate = (sent: unknown): number => Math.ceil(JSON.stringify(sent).length / 4);

const MOST_TOKENS_A_CALL = 5_000_000;

/** Some servers count nothing, and a hostile one can say anything. */
function believable(reported: number | undefined, guess: number): number {
  return reported && reported > 0 ? Math.min(Math.ceil(reported), MOST_TOKENS_A_CALL) : guess;
}

/** Reserves a call's input before it is sent, then settles at what the provider counted. */
export function withinBudget(workspace: Workspace): LanguageModelMiddleware {
  return {
    specificationVersion: "v3",
    async wrapGenerate({ doGenerate, params }) {
      const add = addTokens.bind(null, workspace.id, isoDate(new Date()));
      const reserved = estimate([params.prompt, params.tools, params.responseFormat]);
      if ((await add(reserved)) > dailyBudget(workspace)) {
        await add(-reserved);
        const message = "This would pass the workspace's token budget for today, which renews at midnight UTC.";
        throw new Refusal("rate_limited", message, { reason: "token_budget" });
      }
      try {
        const { usage, ...result } = await doGenerate();
        const input = believable(usage.inputTokens.total, reserved);
        const output = believable(usage.outputTokens.total, estimate(result.content));
        await add(input + output - reserved);
        const inputTokens = { ...usage.inputTokens, total: input };
        return { ...result, usage: { inputTokens, outputTokens: { ...usage.outputTokens, total: output } } };
      } catch (error) {
        // A call that timed out or was cancelled may still be billed. One that the server turned down is not.
        if (error instanceof Refusal || (APICallError.isInstance(error) && error.statusCode !== 200))
          await add(-reserved);
        throw error;
      }
    },
  };
}

/** The last week's days with any use, newest first. */
export function recentUse(admin: Person): Promise<{ day: string; tokens: number }[]> {
  return inWorkspace(admin, (tx) => tx.select().from(tokenUse).orderBy(desc(tokenUse.day)).limit(7));
}

const WHOLE = "must be a whole number from 0 up";
export const budgetInput = z.object({
  dailyTokens: z
    .string()
    .regex(/^\d{1,10}$/, WHOLE)
    .transform(Number),
});

export async function setBudget(admin: Person, { dailyTokens }: z.infer<typeof budgetInput>): Promise<void> {
  const most = settings().AI_DAILY_TOKENS;
  if (dailyTokens > most) {
    throw new Refusal("invalid_input", `This server allows a workspace ${most.toLocaleString("en")} tokens a day.`);
  }
  await inWorkspace(admin, async (tx) => {
    await tx.update(workspaces).set({ dailyTokens: dailyTokens === most ? null : dailyTokens });
    await record(tx, admin, { tool: "set_token_budget", args: dailyTokens, decision: "allowed" });
  });
}
