import type { ReactNode } from "react";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Field, SelectField } from "@/components/ui/field";
import { Badge, Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { TROUBLES } from "@/lib/mail-servers/troubles";
import type { MailboxView } from "@/lib/mail-servers/view-settings";
import { AccountFields } from "./account-fields";
import { type ServerActions, ServerCard } from "./server-card";

const EXISTING: [string, string][] = [
  ["leave", "Leave it, and take only new mail"],
  ["take", "Make tickets of it too"],
];

function Status({ mailbox: { trouble, checkedAt, waiting } }: { mailbox: MailboxView }): ReactNode {
  if (trouble) return <Badge tone="bad">Failing</Badge>;
  if (waiting > 0) return <Badge tone="accent">Reading, about {waiting.toLocaleString("en")} to go</Badge>;
  return checkedAt ? <Badge tone="good">Connected</Badge> : <Badge tone="accent">Starting</Badge>;
}

export function MailboxCard({
  mailbox,
  actions,
}: {
  mailbox: MailboxView | undefined;
  actions: ServerActions;
}): ReactNode {
  const fields = (
    <>
      <AccountFields protocol="imap" stored={mailbox} />
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Folder" name="folder" required defaultValue={mailbox?.folder ?? "INBOX"} />
        <SelectField
          label="Mail that is already there"
          name="existing"
          options={EXISTING}
          hint={mailbox && "The same host, user and folder carry on where they were."}
        />
      </div>
    </>
  );
  const facts = mailbox && {
    Folder: mailbox.folder,
    "Last checked": mailbox.checkedAt ? <Time at={mailbox.checkedAt} /> : "Not yet",
    "Mails taken": mailbox.taken.toLocaleString("en"),
  };
  return (
    <ServerCard
      title="Mail in"
      badge={mailbox && <Status mailbox={mailbox} />}
      server={mailbox}
      warning="The password is erased and no more mail is read. Tickets stay, and so does the mail in the mailbox."
      {...{ facts, fields, actions }}
    >
      {!mailbox && (
        <p className="text-muted">
          New mail in an IMAP folder becomes tickets. The folder is only read: nothing is moved, deleted or marked.
        </p>
      )}
      {mailbox?.trouble && (
        <Notice tone="bad">
          {TROUBLES[mailbox.trouble]}{" "}
          {mailbox.holder ? (
            "Trying again now."
          ) : (
            <>
              Next attempt <Time at={mailbox.dueAt} />.
            </>
          )}
        </Notice>
      )}
      {mailbox && <AutoRefresh />}
    </ServerCard>
  );
}
