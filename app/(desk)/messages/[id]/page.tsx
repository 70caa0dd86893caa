import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { SENDER_CHECKS, Sender } from "@/components/mail/sender";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { Outside, Text } from "@/components/ui/outside";
import { PageHeader } from "@/components/ui/page";
import { can } from "@/lib/auth/permissions";
import { orNotFound, requirePerson } from "@/lib/http/page";
import { isAutomatic } from "@/lib/mail/kinds";
import { MAX_SHOWN_SOURCE_BYTES } from "@/lib/mail/limits";
import { viewSource } from "@/lib/mail/view-source";
import { rowId } from "@/lib/runtime/inputs";
import { notAutomatic } from "../../tickets/actions";

export const metadata: Metadata = { title: "Mail source" };

export default async function SourcePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const id = rowId.parse((await params).id);
  const { message, ticket, source, size } = await viewSource(person, id, MAX_SHOWN_SOURCE_BYTES).catch(orNotFound);
  return (
    <>
      <PageHeader title="Mail source">
        <Link href={`/tickets/${ticket.id}`} className="link grow wrap-anywhere">
          <Text of={ticket.subject} fallback="(no subject)" />
        </Link>
        {isAutomatic(message) && can(person, "ticket:triage") && (
          <ActionForm action={notAutomatic} fields={{ ticketId: ticket.id, messageId: id }} className="">
            <Submit>A person wrote this</Submit>
          </ActionForm>
        )}
        <a href={`/messages/${id}/source`} download className="button">
          Download
        </a>
      </PageHeader>
      <div className="max-w-5xl space-y-3 p-5">
        {message.senderCheck && <p className="text-muted">{SENDER_CHECKS[message.senderCheck]}</p>}
        {size > source.length && (
          <Notice tone="plain">
            Only the first {MAX_SHOWN_SOURCE_BYTES / 1024} KB are shown. The download is whole.
          </Notice>
        )}
        <Outside label={<Sender message={message} ticket={ticket} />}>
          <pre className="text-xs whitespace-pre-wrap">{new TextDecoder().decode(source)}</pre>
        </Outside>
      </div>
    </>
  );
}
