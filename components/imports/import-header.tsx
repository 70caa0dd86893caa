import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Badge, type Tone } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import { PageHeader } from "@/components/ui/page";
import type { Import, ImportState } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { isInterrupted } from "@/lib/orders/imports/run-import";

const STATES: Record<ImportState, [Tone, string]> = {
  uploading: ["plain", "Uploading"],
  mapping: ["warn", "Needs mapping"],
  reading: ["plain", "Reading"],
  checking: ["plain", "Checking"],
  ready: ["accent", "Preview"],
  importing: ["accent", "Importing"],
  done: ["good", "Imported"],
};

export function StateBadge({ file }: { file: Import }): ReactNode {
  const [tone, label] = isInterrupted(file) ? (["bad", "Interrupted"] as const) : STATES[file.state];
  return <Badge tone={tone}>{label}</Badge>;
}

export function FileName({ file }: { file: Import }): ReactNode {
  return <Text of={file.fileName} fallback="Sent through the API" />;
}

export function ImportHeader({ file, discard }: { file: Import; discard: FormAction }): ReactNode {
  return (
    <PageHeader title={<FileName file={file} />}>
      <StateBadge file={file} />
      <div className="ml-auto flex items-start gap-2">
        <Link href="/orders/import" prefetch={false} className="button">
          All imports
        </Link>
        {file.state === "done" ? (
          <Link href="/orders" prefetch={false} className="button button-primary">
            See orders
          </Link>
        ) : (
          <ActionForm action={discard} fields={{ importId: file.id }}>
            <Submit>{file.state === "importing" ? "Discard the rest" : "Discard"}</Submit>
          </ActionForm>
        )}
      </div>
    </PageHeader>
  );
}
