"use client";

import { type ReactNode, useState } from "react";
import { v7 } from "uuid";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { FileField } from "@/components/ui/file-field";
import type { ActionResult, FormAction } from "@/lib/http/action-result";
import { MAX_CSV_BYTES, UPLOAD_PART_BYTES } from "@/lib/orders/limits";

export function UploadForm({ upload }: { upload: FormAction }): ReactNode {
  const [percent, setPercent] = useState(0);

  // In parts, since a server action holds its whole body in memory. The last part's answer opens the next page.
  async function uploadInParts(_: ActionResult, form: FormData): Promise<ActionResult> {
    const file = form.get("file");
    if (!(file instanceof File) || file.size === 0) return { tone: "error", message: "The file is empty." };
    const importId = v7();
    try {
      for (let start = 0; start < file.size; start += UPLOAD_PART_BYTES) {
        const part = new FormData();
        for (const [name, value] of Object.entries({ importId, start, size: file.size })) part.set(name, String(value));
        part.set("file", file.slice(start, start + UPLOAD_PART_BYTES), file.name);
        const refusal = await upload(null, part);
        if (refusal) return refusal;
        setPercent(Math.min(100, Math.round(((start + UPLOAD_PART_BYTES) / file.size) * 100)));
      }
      return null;
    } finally {
      setPercent(0);
    }
  }

  return (
    <ActionForm action={uploadInParts} className="space-y-3 border-b p-5 *:max-w-xl">
      <FileField
        label="Order file"
        hint="A Shopify export (Orders → Export), or any CSV file of orders. You see a preview before anything changes."
        accept=".csv,.tsv,.txt"
        maxBytes={MAX_CSV_BYTES}
      />
      <Submit primary busy={percent > 0 ? `Uploading… ${percent}%` : "Uploading…"}>
        Upload
      </Submit>
    </ActionForm>
  );
}
