import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Facts } from "@/components/ui/facts";
import { Disclosure } from "@/components/ui/page";
import type { FormAction } from "@/lib/http/action-result";
import type { Endpoint } from "@/lib/mail-servers/account";

export type ServerActions = Record<"connect" | "test" | "disconnect", FormAction>;

const SECURITY = { tls: "TLS", starttls: "STARTTLS", none: "not encrypted" };

type Props = {
  title: string;
  badge: ReactNode;
  server: (Endpoint & { savedAs: string }) | undefined;
  facts: Record<string, ReactNode> | undefined;
  fields: ReactNode;
  actions: ServerActions;
  /** What disconnecting does. */
  warning: string;
  children: ReactNode;
};

export function ServerCard({ title, badge, server, facts, fields, actions, warning, children }: Props): ReactNode {
  const form = (
    <ActionForm action={actions.connect}>
      {fields}
      <Submit primary busy="Connecting…">
        {server ? "Save" : "Connect"}
      </Submit>
    </ActionForm>
  );
  return (
    <section aria-label={title} className="card space-y-4 p-5">
      <h2 className="flex items-center gap-2 font-semibold">
        {title} {badge}
      </h2>
      {server && (
        <Facts
          facts={{
            Server: `${server.host}, port ${server.port}, ${SECURITY[server.security]}`,
            User: server.username || "No login",
            ...facts,
          }}
        />
      )}
      {children}
      {server ? (
        <div className="flex flex-wrap items-start gap-2">
          <ActionForm action={actions.test}>
            <Submit busy="Testing…">Test connection</Submit>
          </ActionForm>
          {/* A new key after each save closes the form, and empties the password. */}
          <Disclosure key={server.savedAs} label="Change">
            {form}
          </Disclosure>
          <Disclosure label="Disconnect">
            <ActionForm action={actions.disconnect}>
              <p>{warning}</p>
              <Submit>Disconnect now</Submit>
            </ActionForm>
          </Disclosure>
        </div>
      ) : (
        form
      )}
    </section>
  );
}
