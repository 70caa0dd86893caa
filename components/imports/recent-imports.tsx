import Link from "next/link";
import type { ReactNode } from "react";
import { Empty, Table } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Import } from "@/db/schema";
import { COUNTS } from "./counts";
import { FileName, StateBadge } from "./import-header";

export function RecentImports({ imports }: { imports: Import[] }): ReactNode {
  if (imports.length === 0) {
    return <Empty title="No imports yet">Files from this page and from the API are listed here for 30 days.</Empty>;
  }
  return (
    <Section title="Recent imports">
      <Table columns={["File", "State", "Started", "Created", "Updated", "Unchanged", "Refused"]}>
        {imports.map((file) => (
          <tr key={file.id}>
            <td className="max-w-48 truncate sm:max-w-80">
              <Link href={`/orders/import/${file.id}`} prefetch={false} className="link">
                <FileName file={file} />
              </Link>
            </td>
            <td>
              <StateBadge file={file} />
            </td>
            <td className="text-muted">
              <Time at={file.createdAt} />
            </td>
            {COUNTS.map((name) => (
              <td key={name} className="tabular-nums">
                {(file.state === "importing" || file.state === "done") && file[name].toLocaleString("en")}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </Section>
  );
}
