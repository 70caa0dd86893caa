import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Outside, Text } from "@/components/ui/outside";
import { Time } from "@/components/ui/time";
import type { SkippedMail } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { MAX_MAIL_BYTES } from "@/lib/mail/limits";

const mebibytes = (bytes: number): string => `${Math.ceil((bytes / 1024 ** 2) * 10) / 10} MiB`;

function why({ reason, size }: SkippedMail): string {
  if (reason === "not_mail") return "It has no mail headers.";
  if (reason === "unreadable") return "It could not be fetched or filed.";
  return `It is over the limit of ${mebibytes(MAX_MAIL_BYTES)}. The server gives its size as ${mebibytes(size)}.`;
}

export function SkippedMails({
  mails,
  count,
  settle,
}: {
  mails: SkippedMail[];
  count: number;
  settle: FormAction;
}): ReactNode {
  return (
    <section aria-label="Mail that was not taken" className="card space-y-4 p-5">
      <h2 className="font-semibold">Mail that was not taken: {count.toLocaleString("en")}</h2>
      <p className="text-muted">
        It is still in the mailbox, where a mail program can open it.{" "}
        {count > mails.length && `These are the latest ${mails.length}.`}
      </p>
      <ul className="space-y-4">
        {mails.map((mail) => (
          <li key={mail.id} className="space-y-2 wrap-anywhere">
            <Outside label={<Text of={mail.sender} fallback="No sender" />}>
              <Text of={mail.subject} fallback="No subject" />
            </Outside>
            <ActionForm action={settle} fields={{ skippedId: mail.id }} className="flex flex-wrap items-center gap-2">
              <p className="flex-1 text-muted">
                UID {mail.uid}, found <Time at={mail.createdAt} />. {why(mail)}{" "}
                {mail.retryAt && "It will be tried again."}
              </p>
              {mail.reason === "unreadable" && (
                <Submit name="choice" value="retry">
                  Try now
                </Submit>
              )}
              <Submit name="choice" value="dismiss">
                Dismiss
              </Submit>
            </ActionForm>
          </li>
        ))}
      </ul>
    </section>
  );
}
