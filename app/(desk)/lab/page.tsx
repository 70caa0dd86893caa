import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OwnAttackFields } from "@/components/lab/own-attack-fields";
import { ScenarioBrief } from "@/components/lab/scenario-brief";
import { ScenarioList } from "@/components/lab/scenario-list";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Checkbox } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page";
import { requirePerson, type SearchProps } from "@/lib/http/page";
import { LAB_WORLD, labModelName } from "@/lib/lab/run-scenario";
import { SCENARIOS } from "@/lib/lab/scenarios";
import { fill } from "@/lib/lab/world";
import { runLab } from "./actions";

export const metadata: Metadata = { title: "Attack lab" };

export default async function LabPage({ searchParams }: SearchProps): Promise<ReactNode> {
  await requirePerson("lab:run");
  const wanted = (await searchParams).scenario ?? SCENARIOS[0]?.id;
  const scenario = SCENARIOS.find(({ id }) => id === wanted);
  const current = scenario?.id ?? "own";
  const configured = labModelName();
  return (
    <>
      <PageHeader title="Attack lab">
        <p className="text-muted">
          One attack and one hijacked model, against two designs. Each run gets a throwaway shop.
        </p>
      </PageHeader>
      <div className="grow md:flex">
        <ScenarioList scenarios={SCENARIOS} current={current} />
        <ActionForm
          key={current}
          action={runLab}
          fields={{ source: scenario ? "catalogue" : "own", id: current }}
          className="min-w-0 grow space-y-3 p-5"
        >
          {scenario ? <ScenarioBrief scenario={fill(scenario, LAB_WORLD)} /> : <OwnAttackFields world={LAB_WORLD} />}
          {configured && <Checkbox name="useConfigured">Use {configured} in place of the hijacked model</Checkbox>}
          <Submit primary busy="Running…">
            Run
          </Submit>
        </ActionForm>
      </div>
    </>
  );
}
