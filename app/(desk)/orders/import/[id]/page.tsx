import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { Counts } from "@/components/imports/counts";
import { FirstOrders } from "@/components/imports/first-orders";
import { ImportHeader } from "@/components/imports/import-header";
import { Preview } from "@/components/imports/preview";
import { Progress } from "@/components/imports/progress";
import { RowErrors } from "@/components/imports/row-errors";
import { Empty } from "@/components/ui/page";
import { orNotFound, parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { listErrors, loadFirstOrders, loadImport } from "@/lib/orders/imports/load-imports";
import { isRunning } from "@/lib/orders/imports/run-import";
import { MAX_ERRORS, SANDBOX } from "@/lib/orders/limits";
import { rowId } from "@/lib/runtime/inputs";
import { confirmOrders, decodeOrders, discardOrders, mapOrders, resumeOrders } from "../actions";

export const metadata: Metadata = { title: "Import orders" };

const ERRORS_A_PAGE = 50;
const query = z.object({ after: z.coerce.number().pipe(z.int32()).default(0) });

export default async function ImportPage({
  params,
  searchParams,
}: SearchProps & { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const person = await requirePerson("order:import");
  const file = await loadImport(person, rowId.parse((await params).id)).catch(orNotFound);
  if (file.state === "mapping") redirect(`/orders/import/${file.id}/columns`);
  const { after } = parseQuery(query, await searchParams);
  const hasErrors = file.refused > 0 && !isRunning(file);
  return (
    <>
      <ImportHeader file={file} discard={discardOrders} />
      {file.state === "uploading" && (
        <Empty title="The upload has not finished">If it was cut off, discard it and upload the file again.</Empty>
      )}
      {isRunning(file) && <Progress file={file} resume={resumeOrders} />}
      {file.state === "ready" && <Preview file={file} confirm={confirmOrders} map={mapOrders} decode={decodeOrders} />}
      {file.state === "done" && (
        <div className="border-b p-5">
          <Counts file={file} />
        </div>
      )}
      {file.state === "ready" && after === 0 && <FirstOrders orders={await loadFirstOrders(person, file)} />}
      {hasErrors && (
        <RowErrors
          errors={await listErrors(person, file.id, { after, limit: ERRORS_A_PAGE })}
          refused={file.refused}
          kept={person.sandbox ? SANDBOX.errors : MAX_ERRORS}
        />
      )}
    </>
  );
}
