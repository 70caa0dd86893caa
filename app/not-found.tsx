import Link from "next/link";
import type { ReactNode } from "react";
import { Empty } from "@/components/ui/page";

export default function NotFound(): ReactNode {
  return (
    <Empty title="There is no such page">
      <Link href="/inbox" className="link">
        Back to the inbox
      </Link>
    </Empty>
  );
}
