import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RecentImports } from "@/components/imports/recent-imports";
import { UploadForm } from "@/components/imports/upload-form";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { PageHeader } from "@/components/ui/page";
import { requirePerson } from "@/lib/http/page";
import { listImports } from "@/lib/orders/imports/load-imports";
import { isRunning } from "@/lib/orders/imports/run-import";
import { uploadOrders } from "./actions";

export const metadata: Metadata = { title: "Import orders" };

export default async function ImportOrdersPage(): Promise<ReactNode> {
  const imports = await listImports(await requirePerson("order:import"));
  return (
    <>
      <PageHeader title="Import orders" />
      <UploadForm upload={uploadOrders} />
      <RecentImports imports={imports} />
      {imports.some(isRunning) && <AutoRefresh />}
    </>
  );
}
