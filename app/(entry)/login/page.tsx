import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { isDemoOn } from "@/lib/demo/create-sandbox";
import { signIn, tryDemo } from "../actions";

export const metadata: Metadata = { title: "Sign in" };

export default async function LoginPage(): Promise<ReactNode> {
  await connection();
  const demo = await isDemoOn();
  return (
    <>
      <h1 className="text-xl font-semibold text-balance">
        Give the attacker the model, and still no money moves and no data leaves.
      </h1>
      <ActionForm action={signIn} className="card space-y-3 p-5">
        <Field label="Email" name="email" type="email" autoComplete="username" required />
        <Field label="Password" name="password" type="password" autoComplete="current-password" required />
        <Submit primary={!demo} className="w-full">
          Sign in
        </Submit>
      </ActionForm>
      {demo && (
        <ActionForm action={tryDemo} className="card space-y-3 p-5">
          <p className="text-muted">
            No account? Get a private shop with orders and an inbox. Some of its mail is poisoned.
          </p>
          <Submit primary busy="Setting up your shop…" className="w-full">
            Try the demo
          </Submit>
        </ActionForm>
      )}
    </>
  );
}
