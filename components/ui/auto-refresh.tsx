"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

/** Rendered while a job is under way. It asks for the page again, less and less often, until the job is done. */
export function AutoRefresh(): null {
  const router = useRouter();
  useEffect(() => {
    let timer: number;
    const refreshAfter = (delay: number): void => {
      timer = window.setTimeout(() => {
        if (!document.hidden) router.refresh();
        refreshAfter(Math.min(delay * 1.5, 15_000));
      }, delay);
    };
    refreshAfter(400);
    return () => clearTimeout(timer);
  }, [router]);
  return null;
}
