import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Checkbox, Field, TextField } from "@/components/ui/field";
import { Table } from "@/components/ui/page";
import { inWorkspace } from "@/db/client";
import type { Rules } from "@/db/schema";
import { requirePerson } from "@/lib/http/page";
import { formatMoney } from "@/lib/money/money";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { save } from "./actions";

export const metadata: Metadata = { title: "Settings" };

function Limits({ limits }: Pick<Rules, "limits">): ReactNode {
  const describe = (role: keyof typeof limits, currency: string): string => {
    const limit = limits[role][currency];
    return limit
      ? [limit.perOrder, limit.perDay].map((amount) => formatMoney({ amount, currency })).join(" / ")
      : "Escalates";
  };
  return (
    <section className="card overflow-hidden">
      <div className="space-y-1 px-5 py-4">
        <h2 className="font-semibold">Approval limits</h2>
        <p className="text-muted">
          For one order / for 24 hours. Admins have no limit, and only they approve other currencies.
        </p>
      </div>
      <Table columns={["Currency", "Agent", "Supervisor"]}>
        {Object.keys(limits.supervisor).map((currency) => (
          <tr key={currency} className="tabular-nums">
            <td>{currency}</td>
            <td>{describe("agent", currency)}</td>
            <td>{describe("supervisor", currency)}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

export default async function SettingsPage(): Promise<ReactNode> {
  const admin = await requirePerson("workspace:manage");
  const { rules, knownDomains, knownLinks } = await inWorkspace(admin, loadWorkspace);
  return (
    <>
      <ActionForm action={save} className="card space-y-4 p-5">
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
      <Limits limits={rules.limits} />
    </>
  );
}
