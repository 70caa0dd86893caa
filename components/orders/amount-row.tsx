import type { ReactNode } from "react";
import { formatMoney, type Money } from "@/lib/money/money";

export function AmountRow({
  children,
  strong,
  ...money
}: Money & { children: ReactNode; strong?: boolean }): ReactNode {
  return (
    <div className={`flex justify-between gap-3 ${strong ? "font-medium" : ""}`}>
      <span className="min-w-0 wrap-anywhere">{children}</span>
      <span className="tabular-nums">{formatMoney(money)}</span>
    </div>
  );
}
