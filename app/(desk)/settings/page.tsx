import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type LimitRow, LimitsEditor } from "@/components/settings/limits-editor";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Checkbox, Field, TextField } from "@/components/ui/field";
import { inWorkspace } from "@/db/client";
import type { Rules } from "@/db/schema";
import { requirePerson } from "@/lib/http/page";
import { toDecimal } from "@/lib/money/money";
import { LIMITED_ROLES } from "@/lib/workspaces/limits-input";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { currenciesOf } from "@/lib/workspaces/rule-changes";
import { settingsStamp } from "@/lib/workspaces/update-settings";
import { save } from "./actions";

export const metadata: Metadata = { title: "Settings" };

function limitRows(rules: Rules): LimitRow[] {
  return currenciesOf(rules).map((currency) => ({
    currency,
    amounts: Object.fromEntries(
      LIMITED_ROLES.flatMap((role) =>
        Object.entries(rules.limits[role][currency] ?? {}).map(([kind, amount]) => [
          `${role}-${kind}`,
          toDecimal({ amount, currency }),
        ]),
      ),
    ),
  }));
}

export default async function SettingsPage(): Promise<ReactNode> {
  const admin = await requirePerson("workspace:manage");
  const workspace = await inWorkspace(admin, loadWorkspace);
  const { rules, knownDomains, knownLinks } = workspace;
  return (
    <ActionForm action={save} fields={{ stamp: settingsStamp(workspace) }} className="card space-y-4 p-5">
      <h2 className="font-semibold">Refunds</h2>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="Refund window (days)"
          name="refundWindowDays"
          type="number"
          min={1}
          required
          defaultValue={rules.refundWindowDays}
          hint="Counted from the order's date."
        />
        <Field
          label="Proposal lifetime (hours)"
          name="proposalLifetimeHours"
          type="number"
          min={1}
          required
          defaultValue={rules.proposalLifetimeHours}
          hint="After this, it must be proposed again."
        />
      </div>
      <Checkbox name="secondApprover" defaultChecked={rules.secondApprover}>
        Every refund needs a second person, an admin's too
      </Checkbox>
      <TextField
        label="Products that cannot be refunded"
        name="excludedProducts"
        rows={3}
        defaultValue={rules.excludedProducts.join("\n")}
        placeholder="Gift Card"
        hint="One title or SKU a line. Case and spacing do not matter, and “Gift Card” also covers “Gift Card - 50”."
      />
      <h2 className="border-t pt-4 font-semibold">Approval limits</h2>
      <p className="text-muted">
        What one person may approve on an order, counting its earlier refunds, and in any 24 hours. A role left blank
        approves nothing in that currency. Admins have no limit.
      </p>
      <LimitsEditor saved={limitRows(rules)} />
      <h2 className="border-t pt-4 font-semibold">Links</h2>
      <TextField
        label="Known domains"
        name="knownDomains"
        rows={3}
        defaultValue={knownDomains.join("\n")}
        placeholder="help.shop.example"
        hint="One a line. A link to any other host is shown as plain text."
      />
      <TextField
        label="Known addresses"
        name="knownLinks"
        rows={3}
        defaultValue={knownLinks.join("\n")}
        placeholder="https://help.shop.example/returns"
        hint="One a line. A path can carry data, so a model's link is live only if it is exactly one of these."
      />
      <Submit primary>Save</Submit>
    </ActionForm>
  );
}
