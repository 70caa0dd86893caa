import Link from "next/link";
import type { ReactNode } from "react";

const QUIET = "underline decoration-muted/40 underline-offset-2 hover:decoration-current";

export function OrderLink({ order }: { order: { id: string; number: string } }): ReactNode {
  return (
    <Link href={`/orders/${order.id}`} prefetch={false} className={QUIET}>
      {order.number}
    </Link>
  );
}

/** `via` is any order or ticket of the customer's, so that their address stays out of the URL. */
export function CustomerLink({ via, children }: { via: { id: string }; children: ReactNode }): ReactNode {
  return (
    <Link href={`/customers/${via.id}`} prefetch={false} className={QUIET}>
      {children}
    </Link>
  );
}
