import type { ReactNode } from "react";
import { Text } from "@/components/ui/outside";
import { Table } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import type { Layout } from "@/lib/orders/csv/find-layout";

const ROWS_SHOWN = 3;

export function FileSample({ layout: { header, samples } }: { layout: Layout }): ReactNode {
  const labels = [...new Set(header.filter(Boolean))];
  return (
    <Section title="First rows of the file">
      <div className="whitespace-nowrap">
        <Table columns={labels}>
          {samples.slice(0, ROWS_SHOWN).map((cells, row) => (
            <tr key={row}>
              {labels.map((label) => (
                <td key={label} className="max-w-56 truncate">
                  <Text of={cells[header.indexOf(label)] ?? null} />
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Section>
  );
}
