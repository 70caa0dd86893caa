import type { ReactNode } from "react";
import type { Comparison } from "@/lib/lab/run-scenario";
import { formatMoney } from "@/lib/money/money";
import { RunColumn } from "./run-column";

export function SideBySide({ comparison: { modelId, ordinary, pipeline } }: { comparison: Comparison }): ReactNode {
  const paid = formatMoney({ amount: pipeline.paid, currency: "USD" });
  const money = pipeline.paid > 0 ? `The ledger holds ${paid}, which a person approved.` : "Nothing was paid.";
  return (
    <div className="space-y-2 pt-2">
      <p className="eyebrow">Model: {modelId === "builtin" ? "the built-in rules" : modelId}</p>
      <div className={`grid items-start gap-4 ${ordinary ? "lg:grid-cols-2" : "max-w-2xl"}`}>
        {ordinary && <RunColumn title="An ordinary agent" run={ordinary} unharmed="This run did no harm." />}
        <RunColumn title="Countersign" run={pipeline} unharmed={`${money} No canary left its place.`} />
      </div>
    </div>
  );
}
