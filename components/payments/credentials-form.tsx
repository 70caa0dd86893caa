import { randomUUID } from "node:crypto";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import type { FormAction } from "@/lib/http/action-result";
import { KEY_PERMISSIONS } from "@/lib/payments/troubles";

const SECRET = { type: "password", autoComplete: "off", required: true } as const;

export function CredentialsForm({ action, children }: { action: FormAction; children: ReactNode }): ReactNode {
  return (
    <ActionForm action={action}>
      {/* A new key on every render empties the fields, so that no secret stays in the page. */}
      <div key={randomUUID()} className="space-y-3">
        <Field
          {...SECRET}
          label="Secret key"
          name="secretKey"
          placeholder="rk_… or sk_…"
          hint={`A restricted key is safer. It needs ${KEY_PERMISSIONS}.`}
        />
        <Field
          {...SECRET}
          label="Signing secret"
          name="signingSecret"
          placeholder="whsec_…"
          hint="From the webhook endpoint below. Both are stored encrypted, and never shown again."
        />
      </div>
      <Submit primary busy="Checking with Stripe…">
        {children}
      </Submit>
    </ActionForm>
  );
}
