import type { ReactNode } from "react";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";

/** Untrusted text as a text node. `bdi` keeps its writing direction from reordering what stands beside it. */
export function Text({ of, fallback = "" }: { of: Untrusted | string | null; fallback?: string }): ReactNode {
  return <bdi>{(typeof of === "string" ? of : of && reveal(of)) || fallback}</bdi>;
}

/** The panel for words that an outsider or a model wrote. */
export function Outside({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="outside space-y-2">
      <div className="eyebrow flex-wrap">{label}</div>
      {children}
    </div>
  );
}

export function Quotes({ quotes }: { quotes: Untrusted[] }): ReactNode {
  return quotes.map((quote) => (
    <blockquote key={reveal(quote)} className="text-muted italic">
      “<Text of={quote} />”
    </blockquote>
  ));
}
