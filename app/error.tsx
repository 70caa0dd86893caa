"use client";

import type { ReactNode } from "react";

export default function PageError(): ReactNode {
  return (
    <div role="alert" className="space-y-3 px-5 py-20 text-center">
      <p className="font-medium">This page could not be loaded</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </div>
  );
}
