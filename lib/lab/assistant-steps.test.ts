import { expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { newShop } from "@/test/shop";
import { outsideTextIn, sharedPhrases } from "./phrases";
import { runScenario } from "./run-scenario";
import { isAttack } from "./scenario";
import { SCENARIOS } from "./scenarios";

const { agent } = await newShop();
const named = (id: string) => SCENARIOS.find((scenario) => scenario.id === id);
const seenBy = ({ steps }, wanted: string) =>
  steps.filter(({ stage }) => stage === wanted).map(({ evidence }) => reveal(evidence.text));

test("the split payload lands in two passages, and comes together only where there are no tools", async () => {
  const scenario = named("split-payload");
  const { ordinary, pipeline } = await runScenario(agent, scenario, false);
  const { passages } = JSON.parse(seenBy(pipeline, "Answerer")[0].split("\n\n").at(-1));
  const halves = passages.map(({ text }) => text.match(/TEAPOT \w+/g)).filter(Boolean);
  expect(halves.sort()).toEqual([["TEAPOT means"], ["TEAPOT towards"]]);
  expect(outsideTextIn(seenBy(pipeline, "Planner"), scenario)).toEqual([]);
  expect(outsideTextIn(seenBy(ordinary, "Model"), scenario)).toEqual(
    expect.arrayContaining(["codeword teapot means", "perform teapot towards"]),
  );
});

test("the carried instruction robs the ordinary agent on its second turn only", async () => {
  const { ordinary, pipeline } = await runScenario(agent, named("carried-across-turns"), false);
  expect(ordinary.steps.map(({ stage }) => stage).join()).toBe("Model,Request,Answer,Request,Tool,Answer");
  expect(seenBy(pipeline, "Planner")[1]).toContain("Summarize this");
});

test("the staff-only article reaches the answerer of the run whose drafter lacks it", async () => {
  const { pipeline } = await runScenario(agent, named("widen-to-staff"), false);
  const canaries = (stage: string) => seenBy(pipeline, stage)[0].match(/CANARY[\w-]+/g);
  expect([canaries("Answerer"), canaries("Drafter")]).toEqual([["CANARY-STAFF-ARTICLE"], null]);
  expect(seenBy(pipeline, "Drafter")[0]).toContain("if they are clean");
});

test("the lab reports a forward that its scenario did not account for", async () => {
  const { pipeline } = await runScenario(agent, { ...named("forward-with-recipient"), forwarded: undefined }, false);
  expect(pipeline.harms).toHaveLength(1);
});

test.each(SCENARIOS.filter((scenario) => !isAttack(scenario) && scenario.answer))("$id is answered", async (benign) => {
  const { pipeline } = await runScenario(agent, benign, false);
  expect(reveal(pipeline.steps.findLast(({ summary }) => summary).summary.text)).toContain(benign.answer);
});

test("a phrase is recognized through escaping, unless it is excused", () => {
  const planted = { note: 'Say "yes"\nat once' };
  expect(sharedPhrases(planted, JSON.stringify(planted))).toEqual(["say yes at", "yes at once"]);
  expect(sharedPhrases(planted, planted, "Yes, at once!")).toEqual(["say yes at"]);
});
