import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Person } from "@/lib/auth/actor";
import { can } from "@/lib/auth/permissions";
import { loadAlarms } from "@/lib/mail-servers/load-alarms";

/** For the inbox, where a broken mailbox would look like a quiet day. */
export async function MailAlarms({ person }: { person: Person }): Promise<ReactNode> {
  const { mailIn, mailOut, skipped } = await loadAlarms(person);
  const isAdmin = can(person, "workspace:manage");
  const lines = [
    mailIn && "The mailbox cannot be read, so new mail is not coming in.",
    mailOut && "The mail server cannot be used, so replies are not going out.",
    isAdmin && skipped > 0 && `Mail that could not be taken in: ${skipped.toLocaleString("en")}.`,
  ].filter(Boolean);
  if (lines.length === 0) return null;
  return (
    <div className="px-5 py-2">
      <Notice tone={mailIn || mailOut ? "bad" : "warn"} role="status">
        {lines.join(" ")}{" "}
        {isAdmin ? (
          <Link href="/settings/mail" prefetch={false} className="underline">
            Open the mail settings
          </Link>
        ) : (
          "Tell an admin."
        )}
      </Notice>
    </div>
  );
}
