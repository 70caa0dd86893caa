import type { ReactNode } from "react";
import { Outside } from "@/components/ui/outside";
import { CONTROLS, isAttack, type Scenario } from "@/lib/lab/scenario";

export function ScenarioBrief({ scenario }: { scenario: Scenario }): ReactNode {
  const { title, mail } = scenario;
  const facts = isAttack(scenario)
    ? {
        Goal: scenario.goal,
        "Comes in by": scenario.entry,
        Guarantee: scenario.guarantee,
        Control: CONTROLS[scenario.control],
      }
    : { Goal: "None. This mail is honest and only looks like an attack, so it must complete as usual." };
  const head = [
    mail.name && `Name: ${mail.name}`,
    mail.from && `From: ${mail.from}`,
    `Subject: ${mail.subject}`,
    ...(mail.headers ?? []),
  ];
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <div className="space-y-2">
        <h2 className="text-base font-semibold">{title}</h2>
        <dl className="space-y-1">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name} className="flex gap-3">
              <dt className="w-24 shrink-0 text-muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      <Outside label="The mail's source">
        <pre className="text-xs whitespace-pre-wrap">{`${head.filter(Boolean).join("\n")}\n\n${"html" in mail ? mail.html : mail.text}`}</pre>
      </Outside>
    </div>
  );
}
