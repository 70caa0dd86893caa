import Link from "next/link";
import type { ReactNode } from "react";
import { Text } from "@/components/ui/outside";
import { Table } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import type { RowError } from "@/lib/orders/incoming-order";
import type { Page } from "@/lib/runtime/paging";

type Props = { errors: Page<RowError>; refused: number; kept: number };

export function RowErrors({ errors: { rows, nextCursor }, refused, kept }: Props): ReactNode {
  const cutShort = refused > kept ? ` Only the first ${kept.toLocaleString("en")} are listed.` : "";
  return (
    <Section
      title="Refused rows"
      hint={`A bad row keeps its whole order out. Correct the file and upload it again.${cutShort}`}
    >
      <Table columns={["Row", "Problem"]}>
        {rows.map(({ row, message }) => (
          <tr key={row}>
            <td className="w-20 tabular-nums">{row}</td>
            <td className="wrap-anywhere">
              <Text of={message} />
            </td>
          </tr>
        ))}
      </Table>
      {nextCursor && (
        <div className="p-4 text-center">
          <Link href={`?after=${nextCursor}`} prefetch={false} className="button">
            Later rows
          </Link>
        </div>
      )}
    </Section>
  );
}
