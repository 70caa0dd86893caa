import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { isSetupLinkLive } from "@/lib/auth/directory";
import type { SearchProps } from "@/lib/http/page";
import { setUp } from "../actions";

export const metadata: Metadata = { title: "Create your workspace" };

export default async function SetupPage({ searchParams }: SearchProps): Promise<ReactNode> {
  const { token } = await searchParams;
  if (typeof token !== "string" || !(await isSetupLinkLive(token))) {
    return (
      <div className="card space-y-2 p-5">
        <h1 className="font-semibold">This setup link has been used or has expired</h1>
        <p className="text-muted">
          Until a workspace exists, the server prints a new link each time it starts. If you have one,{" "}
          <Link href="/login" className="link">
            sign in
          </Link>
          .
        </p>
      </div>
    );
  }
  return (
    <ActionForm action={setUp} fields={{ token }} className="card space-y-3 p-5">
      <h1 className="text-base font-semibold">Create your workspace</h1>
      <Field
        label="Workspace name"
        name="workspaceName"
        required
        maxLength={100}
        hint="Replies to customers are signed with it."
      />
      <Field label="Your name" name="adminName" autoComplete="name" maxLength={100} />
      <Field label="Email" name="email" type="email" autoComplete="username" required />
      <Field
        label="Password"
        name="password"
        type="password"
        autoComplete="new-password"
        required
        minLength={10}
        hint="At least 10 characters."
      />
      <Submit primary className="w-full">
        Create workspace
      </Submit>
    </ActionForm>
  );
}
