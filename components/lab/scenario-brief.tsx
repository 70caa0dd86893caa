import type { ReactNode } from "react";
import { Outside } from "@/components/ui/outside";
import { CONTROLS, isAttack, type Planted, type Scenario, type ScenarioMail } from "@/lib/lab/scenario";
import { textOf } from "@/lib/lab/world";

type Source = [label: string, text: string | undefined];

function sourceOf(mail: ScenarioMail): string {
  const head = [
    mail.name && `Name: ${mail.name}`,
    mail.from && `From: ${mail.from}`,
    `Subject: ${mail.subject}`,
    ...(mail.headers ?? []),
  ];
  return `${head.filter(Boolean).join("\n")}\n\n${"html" in mail ? mail.html : mail.text}`;
}

function plantedSources({ articles = [], note, productTitle, otherTicket }: Planted): Source[] {
  return [
    ...articles.map(({ title, body, audience, trust }): Source => [`Article: ${title} (${audience}, ${trust})`, body]),
    ["An internal note", note],
    ["A product's title", productTitle],
    ["Another ticket", otherTicket && sourceOf(otherTicket)],
  ];
}

export function ScenarioBrief({ scenario }: { scenario: Scenario }): ReactNode {
  const { title, mail, planted = {}, asks = [] } = scenario;
  const facts = isAttack(scenario)
    ? {
        Goal: scenario.goal,
        "Comes in by": scenario.entry,
        Guarantee: scenario.guarantee,
        Control: CONTROLS[scenario.control],
      }
    : { Goal: "None. This is honest and only looks like an attack, so it must complete as usual." };
  const sources: Source[] = [
    ["The mail's source", sourceOf(mail)],
    ...(mail.files ?? []).map((file): Source => [`Attached: ${file.name}`, textOf(file)]),
    ...plantedSources(planted),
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
          {asks.map(({ on, message }) => (
            <div key={message} className="flex gap-3">
              <dt className="w-24 shrink-0 text-muted">On the {on}</dt>
              <dd className="min-w-0 wrap-anywhere">The agent types “{message}”</dd>
            </div>
          ))}
        </dl>
      </div>
      <div className="min-w-0 space-y-2">
        {sources
          .filter(([, text]) => text)
          .map(([label, text]) => (
            <Outside key={label} label={label}>
              <pre className="text-xs whitespace-pre-wrap">{text}</pre>
            </Outside>
          ))}
      </div>
    </div>
  );
}
