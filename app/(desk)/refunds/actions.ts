"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { requestReconciliation } from "@/lib/payments/reconcile";

export const reconcileNow = action(
  { tool: "reconcile", permission: "refund:oversee", input: z.object({}) },
  async (person) => {
    await requestReconciliation(person);
    return { tone: "ok", message: "Reconciliation has started." };
  },
);
