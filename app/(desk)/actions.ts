"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { endSession } from "@/lib/auth/session-cookie";
import { personaInput, switchPersona } from "@/lib/demo/switch-persona";
import { action } from "@/lib/http/action";

export const signOut = action(
  { tool: "sign_out", permission: "session:manage", input: z.object({}) },
  async (person) => {
    await endSession(person);
    redirect("/login");
  },
);

export const switchRole = action(
  { tool: "switch_persona", permission: "session:manage", input: personaInput },
  switchPersona,
);
