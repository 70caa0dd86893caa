import type { Metadata } from "next";
import type { ReactNode } from "react";
import { MailUpload } from "@/components/mail/mail-upload";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field, TextField } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page";
import { requirePerson } from "@/lib/http/page";
import { create, uploadMail } from "../actions";

export const metadata: Metadata = { title: "New ticket" };

export default async function NewTicketPage(): Promise<ReactNode> {
  await requirePerson("ticket:create");
  return (
    <>
      <PageHeader title="New ticket" />
      <div className="max-w-2xl space-y-5 p-5">
        <MailUpload upload={uploadMail} />
        <ActionForm action={create} className="card space-y-3 p-4">
          <h2 className="font-semibold">Or type it in</h2>
          <div className="grid gap-3 sm:grid-cols-2">
            <Field
              label="Customer email"
              name="customerEmail"
              type="email"
              required
              hint="Orders are matched by this address."
            />
            <Field label="Customer name" name="customerName" maxLength={100} />
          </div>
          <Field label="Subject" name="subject" required maxLength={300} />
          <TextField label="Message" name="message" rows={8} required />
          <Submit>Create ticket</Submit>
        </ActionForm>
      </div>
    </>
  );
}
