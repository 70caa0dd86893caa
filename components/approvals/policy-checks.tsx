import type { ReactNode } from "react";
import type { PolicyExplanation } from "@/lib/refunds/explain-policy";

const either = new Intl.ListFormat("en", { type: "disjunction" });

function whoCanApprove({ approverRoles, needsSecondPerson }: PolicyExplanation, requester: string): string {
  if (approverRoles.length === 0) return "Nobody can approve this under the present rules.";
  return `Any ${either.format(approverRoles)}${needsSecondPerson ? ` other than ${requester}` : ""} can approve this.`;
}

/** Folded away, so that a card that is in order stays short. */
export function PolicyChecks({ policy, requester }: { policy: PolicyExplanation; requester: string }): ReactNode {
  const unmet = policy.checks.filter(({ passed }) => !passed).length;
  return (
    <details className="text-xs">
      <summary className="text-muted hover:text-ink">
        {unmet === 0 && !policy.needsSecondPerson
          ? "Policy checks: all met"
          : `Policy checks: ${unmet === 0 ? "all met" : `${unmet} not met`}. ${whoCanApprove(policy, requester)}`}
      </summary>
      <dl className="mt-2 grid grid-cols-[auto_1fr] gap-x-3 gap-y-1">
        {policy.checks.flatMap(({ name, passed, figures }) => [
          <dt key={name} className="text-muted">
            {name}
          </dt>,
          <dd key={`${name} figures`} className={passed ? undefined : "text-warn"}>
            {passed ? figures : `Not met. ${figures}`}
          </dd>,
        ])}
      </dl>
    </details>
  );
}
