import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Import } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { isInterrupted } from "@/lib/orders/imports/run-import";
import { Counts } from "./counts";

export function Progress({ file, resume }: { file: Import; resume: FormAction }): ReactNode {
  const { state, position } = file;
  const percent = Math.floor(100 * Math.min(1, position / Math.max(1, state === "reading" ? file.size : file.lastRow)));
  const task = state === "reading" ? "Reading the file" : state === "checking" ? "Preparing the preview" : "Importing";
  return (
    <div className="space-y-4 p-5 *:max-w-3xl">
      <div className="space-y-2">
        <label htmlFor="progress" className="block font-medium tabular-nums">{`${task}: ${percent}%`}</label>
        <ProgressBar id="progress" value={percent} max={100} />
      </div>
      {state === "importing" && <Counts file={file} />}
      {isInterrupted(file) ? (
        <ActionForm action={resume} fields={{ importId: file.id }}>
          <Notice tone="warn">This import was interrupted, perhaps by a restart. Nothing is lost.</Notice>
          <Submit primary>Continue</Submit>
        </ActionForm>
      ) : (
        <p className="text-muted">You can leave this page. The work goes on.</p>
      )}
      {/* The key starts its timer again, so it only slows down while nothing moves. */}
      <AutoRefresh key={`${file.runId} ${state} ${percent}`} />
    </div>
  );
}
