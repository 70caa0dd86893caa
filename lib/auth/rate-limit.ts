import "server-only";
import { Refusal } from "@/lib/runtime/refusal";
import { keyedHash } from "@/lib/runtime/secrets";
import { after, DAY, HOUR, MINUTE } from "@/lib/runtime/time";
import { addToCounter } from "./directory";

const LIMITS = {
  // The tight limit is for one account from one address, so a stranger cannot cheaply lock its owner out.
  signInPair: { max: 10, per: 15 * MINUTE, of: "sign-in attempts" },
  signInAddress: { max: 100, per: 15 * MINUTE, of: "sign-in attempts" },
  signInAccount: { max: 100, per: 15 * MINUTE, of: "sign-in attempts" },
  newSandbox: { max: 60, per: HOUR, of: "demo sandboxes" },
  sandboxAction: { max: 500, per: DAY, of: "actions in this sandbox" },
  // For all visitors together, since a new sandbox is free.
  sandboxModel: { max: 1000, per: DAY, of: "model runs in sandboxes today" },
  assistantRun: { max: 600, per: MINUTE, of: "requests to the assistant" },
  modelCheck: { max: 20, per: 15 * MINUTE, of: "connection tests" },
  labRun: { max: 120, per: 15 * MINUTE, of: "lab runs" },
  reconcile: { max: 10, per: 15 * MINUTE, of: "reconciliations" },
  sandboxUpload: { max: 20, per: DAY, of: "uploads in this sandbox" },
} as const;

type Limit = keyof typeof LIMITS;

function add(limit: Limit, subject: string, step: number): ReturnType<typeof addToCounter> {
  return addToCounter(keyedHash("rate-limit", [limit, subject]), step, after(LIMITS[limit].per));
}

export async function charge(limit: Limit, subject: string): Promise<void> {
  const { count, expiresAt } = await add(limit, subject, 1);
  if (count <= LIMITS[limit].max) return;
  const minutes = Math.ceil((expiresAt.getTime() - Date.now()) / MINUTE);
  throw new Refusal("rate_limited", `Too many ${LIMITS[limit].of}. Try again in ${minutes} min.`);
}

export async function takeBackCharge(limit: Limit, subject: string): Promise<void> {
  await add(limit, subject, -1);
}
