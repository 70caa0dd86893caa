"use client";

import Link from "next/link";
import { unstable_rethrow, useRouter } from "next/navigation";
import { type ReactNode, type SubmitEvent, useRef, useState } from "react";
import { Field } from "@/components/ui/field";
import { Badge, Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { FormAction } from "@/lib/http/action-result";
import { MAX_MAIL_BYTES, MAX_UPLOAD_FILES } from "@/lib/mail/limits";

/** A file without a page was not taken. */
type Outcome = { name: string; message: string; page?: string };

const SIZE = `${MAX_MAIL_BYTES / 2 ** 20} MB`;
const FILES = MAX_UPLOAD_FILES.toLocaleString("en");

async function send(upload: FormAction, file: File): Promise<Outcome> {
  const { name } = file;
  if (file.size > MAX_MAIL_BYTES) return { name, message: `This file is larger than ${SIZE}.` };
  const form = new FormData();
  form.set("file", file);
  const result = await upload(null, form).catch(unstable_rethrow);
  if (!result || result.tone === "view") return { name, message: "The server did not answer. Upload it again." };
  return { name, message: result.message, page: result.details?.[0] };
}

function Outcomes({ outcomes }: { outcomes: Outcome[] }): ReactNode {
  const refusedFirst = outcomes.toSorted((a, b) => Number(Boolean(a.page)) - Number(Boolean(b.page)));
  return (
    <ul aria-label="Files" className="max-h-80 divide-y overflow-y-auto">
      {refusedFirst.map(({ name, message, page }, index) => (
        <li key={index} className="flex flex-wrap items-center justify-between gap-x-3 py-1.5 wrap-anywhere">
          {page ? (
            <Link href={page} prefetch={false} className="link">
              <bdi>{name}</bdi>
            </Link>
          ) : (
            <bdi>{name}</bdi>
          )}
          {page ? <Badge>{message}</Badge> : <span className="text-bad">{message}</span>}
        </li>
      ))}
    </ul>
  );
}

/** Sends one file at a time, so that each has its own answer. A lone file leads straight to its ticket. */
export function MailUpload({ upload }: { upload: FormAction }): ReactNode {
  const router = useRouter();
  const stopped = useRef(false);
  const [{ total, busy, refusal }, setBatch] = useState({ total: 0, busy: false, refusal: "" });
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    // By name, which for an export is usually by date, so that a reply finds the mail that it answers.
    const files = (new FormData(event.currentTarget).getAll("file") as File[]).sort((a, b) =>
      a.name.localeCompare(b.name, undefined, { numeric: true }),
    );
    const total = files.length;
    setOutcomes([]);
    if (total > MAX_UPLOAD_FILES) return setBatch({ total: 0, busy: false, refusal: `Choose at most ${FILES} files.` });
    setBatch({ total, busy: true, refusal: "" });
    stopped.current = false;
    for (const file of files) {
      if (stopped.current) break;
      const outcome = await send(upload, file);
      if (total === 1 && outcome.page) return router.push(outcome.page);
      if (total === 1) return setBatch({ total, busy: false, refusal: outcome.message });
      setOutcomes((earlier) => [...earlier, outcome]);
    }
    setBatch({ total, busy: false, refusal: "" });
  }

  const refused = outcomes.filter(({ page }) => !page).length;
  return (
    <form onSubmit={submit} className="card space-y-3 p-4" aria-busy={busy}>
      <Field
        label="Mail files"
        hint={`Up to ${FILES} .eml files of ${SIZE} each. In Gmail, open a mail and choose Download message.`}
        type="file"
        name="file"
        accept=".eml,message/rfc822"
        multiple
        required
      />
      <div className="flex items-center gap-3">
        <button type="submit" disabled={busy} className="button button-primary">
          {busy ? "Uploading…" : "Upload"}
        </button>
        {total > 1 && (
          <p role="status" className="whitespace-nowrap text-muted tabular-nums">
            {outcomes.length - refused} of {total} taken{refused > 0 && `, ${refused} refused`}
          </p>
        )}
        {total > 1 && busy && (
          <>
            <ProgressBar aria-label="Upload" value={outcomes.length} max={total} />
            <button
              type="button"
              className="button"
              onClick={() => {
                stopped.current = true;
              }}
            >
              Stop
            </button>
          </>
        )}
      </div>
      {refusal && (
        <Notice tone="bad" role="alert">
          {refusal}
        </Notice>
      )}
      {outcomes.length > 0 && <Outcomes outcomes={outcomes} />}
    </form>
  );
}
