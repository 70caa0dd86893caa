"use server";

import { z } from "zod";
import { SideBySide } from "@/components/lab/side-by-side";
import { action } from "@/lib/http/action";
import { ownScenario, ownScenarioInput } from "@/lib/lab/own-scenario";
import { runScenario } from "@/lib/lab/run-scenario";
import { SCENARIOS } from "@/lib/lab/scenarios";
import { checkbox } from "@/lib/runtime/inputs";
import { found } from "@/lib/runtime/refusal";

const labInput = z
  .discriminatedUnion("source", [
    z.object({ source: z.literal("catalogue"), id: z.string() }),
    ownScenarioInput.extend({ source: z.literal("own") }),
  ])
  .and(z.object({ useConfigured: checkbox }));

export const runLab = action({ tool: "run_lab", permission: "lab:run", input: labInput }, async (person, input) => {
  const scenario =
    input.source === "own"
      ? ownScenario(input)
      : found(
          SCENARIOS.find(({ id }) => id === input.id),
          "scenario",
        );
  return { tone: "view", view: <SideBySide comparison={await runScenario(person, scenario, input.useConfigured)} /> };
});
