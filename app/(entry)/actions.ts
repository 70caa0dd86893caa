"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { charge } from "@/lib/auth/rate-limit";
import { startSession } from "@/lib/auth/session-cookie";
import { checkPassword, signInInput } from "@/lib/auth/sign-in";
import { createSandbox } from "@/lib/demo/create-sandbox";
import { publicAction } from "@/lib/http/action";
import { createWorkspace, workspaceInput } from "@/lib/workspaces/create-workspace";

export const signIn = publicAction({ tool: "sign_in", input: signInInput }, async (address, input) => {
  await startSession(await checkPassword(input, address));
  redirect("/inbox");
});

export const tryDemo = publicAction({ tool: "create_sandbox", input: z.object({}) }, async (address) => {
  await startSession(await createSandbox(address));
  redirect("/inbox");
});

export const setUp = publicAction(
  { tool: "create_workspace", input: workspaceInput.extend({ token: z.string() }) },
  async (address, input) => {
    await charge("signInAddress", address);
    await startSession(await createWorkspace(input, input.token));
    redirect("/inbox");
  },
);
