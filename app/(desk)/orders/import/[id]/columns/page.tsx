import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { EncodingForm } from "@/components/imports/choices";
import { FileSample } from "@/components/imports/file-sample";
import { ImportHeader } from "@/components/imports/import-header";
import { MappingForm } from "@/components/imports/mapping-form";
import { Notice } from "@/components/ui/notice";
import { orNotFound, requirePerson } from "@/lib/http/page";
import { loadImport, loadLayout } from "@/lib/orders/imports/load-imports";
import { rowId } from "@/lib/runtime/inputs";
import { decodeOrders, discardOrders, mapOrders } from "../../actions";

export const metadata: Metadata = { title: "Map columns" };

export default async function ColumnsPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const person = await requirePerson("order:import");
  const file = await loadImport(person, rowId.parse((await params).id)).catch(orNotFound);
  if (file.state !== "mapping" && file.state !== "ready") redirect(`/orders/import/${file.id}`);
  const layout = await loadLayout(person, file);
  const problem = "problem" in layout ? layout.problem : file.problem;
  return (
    <>
      <ImportHeader file={file} discard={discardOrders} />
      {"header" in layout && <FileSample layout={layout} />}
      <div className="space-y-4 border-b p-5 *:max-w-3xl">
        {problem && (
          <Notice tone="bad" role="alert">
            {problem}
          </Notice>
        )}
        <EncodingForm file={file} decode={decodeOrders} />
      </div>
      {"header" in layout && <MappingForm key={file.runId} file={file} layout={layout} map={mapOrders} />}
    </>
  );
}
