import type { ReactNode } from "react";
import { Field, SelectField } from "@/components/ui/field";
import type { Endpoint } from "@/lib/mail-servers/account";
import { settings } from "@/lib/runtime/settings";

const PORTS = { imap: { tls: 993, starttls: 143 }, smtp: { tls: 465, starttls: 587 } };

type Props = { protocol: keyof typeof PORTS; stored: Endpoint | undefined };

export function AccountFields({ protocol, stored }: Props): ReactNode {
  const { tls, starttls } = PORTS[protocol];
  const options: [string, string][] = [
    ["tls", `TLS (port ${tls})`],
    ["starttls", `STARTTLS (port ${starttls})`],
  ];
  if (settings().MAIL_ALLOWED_NETWORKS.length > 0) options.push(["none", "None (own network only)"]);
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-[1fr_5.5rem_12rem]">
        <Field label="Host" name="host" required placeholder={`${protocol}.example.com`} defaultValue={stored?.host} />
        <Field label="Port" name="port" required inputMode="numeric" defaultValue={stored?.port ?? tls} />
        <SelectField label="Encryption" name="security" options={options} defaultValue={stored?.security} />
      </div>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="User name"
          name="username"
          autoComplete="off"
          required={protocol === "imap"}
          defaultValue={stored?.username}
          hint={protocol === "smtp" ? "Empty for a relay that needs no login." : undefined}
        />
        <Field
          label="Password"
          name="password"
          type="password"
          autoComplete="new-password"
          hint={
            stored
              ? "Empty keeps the stored one, for the same server and user."
              : "Stored encrypted, and never shown again."
          }
        />
      </div>
    </>
  );
}
