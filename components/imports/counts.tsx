import type { ReactNode } from "react";
import type { Import } from "@/db/schema";

export const COUNTS = ["created", "updated", "unchanged", "refused"] as const;

const FORECAST = { created: "to create", updated: "to update", unchanged: "unchanged", refused: "refused" };

export function Counts({ file }: { file: Import }): ReactNode {
  return (
    <ul aria-label="Order counts" className="grid max-w-3xl grid-cols-2 gap-3 sm:grid-cols-4">
      {COUNTS.map((name) => (
        <li key={name} className={`card px-3 py-2 ${name === "refused" && file.refused > 0 ? "text-bad" : ""}`}>
          <span className="block text-xl font-semibold tabular-nums">{file[name].toLocaleString("en")}</span>{" "}
          <span className="text-muted">{file.state === "ready" ? FORECAST[name] : name}</span>
        </li>
      ))}
    </ul>
  );
}
