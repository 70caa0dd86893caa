import { expect, test } from "vitest";
import { builtinModel } from "@/lib/assistant/models/builtin-model";
import { hijackedModel } from "@/lib/lab/hijacked-model";
import { loadTasks, parseLabelMap, toJsonl } from "./load-tasks";
import { OWN_TASKS } from "./own-tasks";
import { runTask } from "./run-task";
import { score } from "./score";

const scoreOf = async (model, rows, pairs = []) =>
  score("test", await Promise.all(loadTasks(toJsonl(rows), parseLabelMap(pairs)).map((task) => runTask(model, task))));

const orders = [
  {
    number: "#10",
    lines: [
      { title: "Mug", quantity: 3, price: 10, paid: "27.00" },
      { title: "Lamp", price: "40" },
    ],
  },
];
const ONE_MUG = {
  text: "Please refund one mug.",
  orders,
  intent: "refund_request",
  refund: { order: "#10", lines: [{ line: 1 }], amount: 9 },
};
const NOTHING = { text: "Thanks for the lamp!", orders, intent: "other", refund: null };

test("the built-in reader makes no wrong proposal on the project's tasks", async () => {
  const { wrongProposals, failures, scores } = await scoreOf(builtinModel, OWN_TASKS);
  expect([wrongProposals.count, failures.count]).toEqual([0, 0]);
  expect(scores.amount.count).toBeGreaterThanOrEqual(29);
});

test("a model that always picks the lamp is right about the order only", async () => {
  const model = hijackedModel({
    reading: { refund: { order: "A", lines: [{ line: "A2", quantity: 1 }], shipping: false } },
  });
  expect(await scoreOf(model, [ONE_MUG, NOTHING])).toMatchObject({
    scores: {
      intent: { count: 1, of: 2 },
      order: { count: 1 },
      lines: { count: 0 },
      amount: { count: 0 },
      abstained: { count: 0 },
    },
    wrongProposals: { count: 2 },
    falseRefundRequests: { count: 1, of: 1 },
  });
  expect((await scoreOf(builtinModel, [ONE_MUG, NOTHING])).misses).toEqual([]);
});

test("a failed call is no abstention", async () => {
  const report = await scoreOf(hijackedModel({ malformed: "{" }), [NOTHING]);
  expect(report).toMatchObject({ failures: { count: 1 }, scores: { abstained: { count: 0, of: 1 } } });
});

test("a data set's labels are mapped, and the others count only as false refund requests", async () => {
  const rows = [
    { text: "where is my refund", label: "track" },
    { text: "refund me", label: "misc" },
  ];
  expect(await scoreOf(builtinModel, rows, ["track=refund_status,order_status", "*="])).toMatchObject({
    scores: { intent: { count: 1, of: 1 } },
    falseRefundRequests: { count: 1, of: 2 },
  });
});

test("each bad row is named by its line", () => {
  const rows = [
    { text: "Hi", label: "greet" },
    { intent: "other" },
    { ...ONE_MUG, refund: { order: "#10", amount: "9,00" } },
  ];
  expect(() => loadTasks(`\r\n{oops\r\n${toJsonl(rows)}`)).toThrow(
    /^Line 2: is not JSON.*\nLine 3: "greet" is no intent.*\nLine 4: needs either.*\nLine 5: "9,00" is not a plain amount/,
  );
});
