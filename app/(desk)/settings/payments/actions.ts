"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { connectStripe, credentialsInput } from "@/lib/payments/connect-stripe";
import { disconnectStripe } from "@/lib/payments/disconnect-stripe";
import { testConnection } from "@/lib/payments/test-connection";

export const connectPayments = action(
  { tool: "connect_stripe", permission: "workspace:manage", input: credentialsInput },
  async (admin, credentials) => {
    await connectStripe(admin, credentials);
    return { tone: "ok", message: "Stripe is connected." };
  },
);

export const testPayments = action(
  { tool: "test_stripe", permission: "workspace:manage", input: z.object({}) },
  async (admin) => {
    await testConnection(admin);
    return { tone: "ok", message: "Stripe accepts the key." };
  },
);

export const disconnectPayments = action(
  { tool: "disconnect_stripe", permission: "workspace:manage", input: z.object({}) },
  async (admin) => {
    await disconnectStripe(admin);
    return { tone: "ok", message: "Stripe is disconnected." };
  },
);
