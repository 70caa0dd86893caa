import type { ReactNode } from "react";

const graphemes = new Intl.Segmenter();

/** A member's initials, or an empty ring for nobody. */
export function Avatar({ name }: { name: string | undefined }): ReactNode {
  const shape = "grid size-5 shrink-0 place-items-center rounded-full text-[0.5625rem] font-semibold uppercase";
  if (!name) return <span title="Unassigned" className={`${shape} border border-dashed border-muted/40`} />;
  const initials = name.split(/\s+/, 2).map((word) => graphemes.segment(word).containing(0)?.segment);
  return (
    <span role="img" title={name} aria-label={`Assigned to ${name}`} className={`${shape} bg-accent/15 text-accent`}>
      {initials.join("")}
    </span>
  );
}
