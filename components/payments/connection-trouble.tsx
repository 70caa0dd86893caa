import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Connection } from "@/lib/payments/accounts";
import { TROUBLES } from "@/lib/payments/troubles";

export function ConnectionTrouble({ trouble }: Pick<Connection, "trouble">): ReactNode {
  return trouble && <Notice tone="bad">The last reconciliation failed. {TROUBLES[trouble]}</Notice>;
}
