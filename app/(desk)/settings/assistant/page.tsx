import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { inWorkspace } from "@/db/client";
import type { Contact, Workspace } from "@/db/schema";
import { dailyBudget, recentUse } from "@/lib/assistant/models/budget";
import { usesLanguageModel } from "@/lib/assistant/models/models";
import { loadContacts } from "@/lib/contacts/contacts";
import { requirePerson } from "@/lib/http/page";
import { settings } from "@/lib/runtime/settings";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { dropContact, saveBudget, saveContact, testModel } from "./actions";

export const metadata: Metadata = { title: "Assistant settings" };

function ModelSettings({
  workspace,
  use,
}: {
  workspace: Workspace;
  use: { day: string; tokens: number }[];
}): ReactNode {
  const { AI_PROVIDER, AI_MODEL, AI_DAILY_TOKENS } = settings();
  const budget = dailyBudget(workspace);
  return (
    <section className="card space-y-4 p-5">
      <h2 className="font-semibold">Model</h2>
      <ActionForm action={testModel}>
        <p>
          {usesLanguageModel(workspace)
            ? `${AI_MODEL}, through ${AI_PROVIDER}.`
            : "The built-in model: English rules, no language model, no tokens."}{" "}
          <span className="text-muted">The server's operator chooses it, with AI_PROVIDER.</span>
        </p>
        <Submit busy="Testing…">Test connection</Submit>
      </ActionForm>
      <ActionForm action={saveBudget} className="space-y-3 border-t pt-4">
        <Field
          label="Daily token budget"
          name="dailyTokens"
          type="number"
          min={0}
          max={AI_DAILY_TOKENS}
          required
          defaultValue={budget}
          hint={`For summaries and the assistant together, from midnight UTC. This server allows up to ${AI_DAILY_TOKENS.toLocaleString("en")}.`}
        />
        <Submit>Save budget</Submit>
      </ActionForm>
      {use.map(({ day, tokens }) => (
        <label key={day} className="flex items-center gap-3 text-xs text-muted tabular-nums">
          {day}
          <meter value={tokens} max={Math.max(budget, 1)} className="grow" />
          <span className="w-32 text-right">{tokens.toLocaleString("en")} tokens</span>
        </label>
      ))}
    </section>
  );
}

function Contacts({ contacts }: { contacts: Contact[] }): ReactNode {
  return (
    <section aria-label="Contacts" className="card space-y-4 p-5">
      <div className="space-y-1">
        <h2 className="font-semibold">Contacts</h2>
        <p className="text-muted">A ticket can be forwarded to these addresses, and to no other.</p>
      </div>
      {contacts.map(({ id, name, email }) => (
        <ActionForm
          key={id}
          action={dropContact}
          fields={{ contactId: id }}
          className="flex flex-wrap items-center gap-2"
        >
          <p className="min-w-0 grow wrap-anywhere">
            <span className="font-medium">{name}</span> <span className="text-muted">{email}</span>
          </p>
          <Submit aria-label={`Remove ${name}`}>Remove</Submit>
        </ActionForm>
      ))}
      <ActionForm key={contacts.length} action={saveContact} className="space-y-3 border-t pt-4">
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label="Name" name="name" required maxLength={100} hint="As staff would say it, such as Warehouse." />
          <Field label="Address" name="email" type="email" required />
        </div>
        <Submit>Add contact</Submit>
      </ActionForm>
    </section>
  );
}

export default async function AssistantSettingsPage(): Promise<ReactNode> {
  const admin = await requirePerson("workspace:manage");
  const [workspace, contacts] = await inWorkspace(
    admin,
    async (tx) => [await loadWorkspace(tx), await loadContacts(tx)] as const,
  );
  return (
    <>
      <ModelSettings workspace={workspace} use={await recentUse(admin)} />
      <Contacts contacts={contacts} />
    </>
  );
}
