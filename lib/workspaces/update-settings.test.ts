import { expect, test } from "vitest";
import { inWorkspace } from "@/db/client";
import { parseInput } from "@/lib/runtime/parse-input";
import { rawSql } from "@/test/database";
import { approve, GRINDER, newShop } from "@/test/shop";
import { loadWorkspace } from "./load-workspace";
import { settingsInput, settingsStamp, updateSettings } from "./update-settings";

const CELLS = ["currency", "agent-perOrder", "agent-perDay", "supervisor-perOrder", "supervisor-perDay"];
const USD = ["USD", "100", "500", "1000", "5000"];
const LIMITS = {
  agent: { USD: { perOrder: 100_00, perDay: 500_00 } },
  supervisor: { USD: { perOrder: 1000_00, perDay: 5000_00 } },
};

function form({ rows = [USD], ...fields } = {}) {
  const limits = Object.fromEntries(rows.flatMap((row, n) => CELLS.map((cell, at) => [`${n}-${cell}`, row[at] ?? ""])));
  const rest = { refundWindowDays: "30", proposalLifetimeHours: "48", knownDomains: "", knownLinks: "" };
  return parseInput(settingsInput, { ...rest, excludedProducts: "", limits, ...fields });
}

const stored = (shop) => inWorkspace(shop.admin, loadWorkspace);

test("limits are read in each currency's own unit, and a blank role or row sets none", () => {
  expect(form({ rows: [["jpy", "15,000", "75000"], [], ["KWD", "", "", "30.500", "99,5"]] }).limits).toEqual({
    agent: { JPY: { perOrder: 15000, perDay: 75000 } },
    supervisor: { KWD: { perOrder: 30500, perDay: 99500 } },
  });
  expect(form({ limits: undefined }).limits).toEqual({ agent: {}, supervisor: {} });
});

test.each([
  [[["ABC", "1", "1"]], '"ABC" is not a currency code'],
  [[USD, ["usd", "1", "1"]], "USD is listed twice"],
  [[["EUR"]], "give EUR a limit"],
  [[["EUR", "5"]], "EUR, agent: fill in both"],
  [[["EUR", "1.000", "5000"]], "EUR, agent: 1.000 can be read in two ways"],
  [[["JPY", "", "", "-5", "5"]], "JPY, supervisor: write an amount such as 25"],
])("the limits %j are refused", (rows, message) => {
  expect(() => form({ rows })).toThrow(message);
});

test("products are one a line, without blanks or repeats", () => {
  const { excludedProducts } = form({ excludedProducts: " gift card\r\n\r\n\u200b\nMug,  large\0\nGift Card" });
  expect(excludedProducts).toEqual(["Gift Card", "Mug, large"]);
});

test("each changed rule is logged with its direction, and an unchanged one is not", async () => {
  const shop = await newShop({ limits: LIMITS, secondApprover: true, excludedProducts: ["Gift Card"] });
  const rows = [
    ["USD", "100", "500.01", "", ""],
    ["JPY", "1", "1"],
  ];
  const input = form({ rows, refundWindowDays: "14", excludedProducts: "Socks" });
  await updateSettings(shop.admin, input);
  await updateSettings(shop.admin, input);
  const changes = (await shop.rows()).audit.filter(({ tool }) => tool === "change_rule");
  expect(changes.map(({ target, reason }) => `${target} ${reason}`)).toEqual([
    "rule:refund_window window_shortened",
    "rule:second_approver second_approver_off",
    "rule:excluded_products exclusion_added",
    "rule:excluded_products exclusion_removed",
    "limit:agent:JPY limit_raised",
    "limit:agent:USD limit_raised",
    "limit:supervisor:USD limit_lowered",
  ]);
});

test("a raised limit lets an agent approve, and a removed one stops the payment", async () => {
  const shop = await newShop();
  await updateSettings(shop.admin, form({ rows: [["USD", "289", "289"]] }));
  await approve(shop.agent, await shop.propose(GRINDER));
  await updateSettings(shop.admin, form({ rows: [] }));
  expect(await shop.runJobs()).toEqual([]);
});

test("a page opened before another admin's change does not undo it", async () => {
  const shop = await newShop();
  const stamp = settingsStamp(await stored(shop));
  await updateSettings(shop.admin, form({ stamp, refundWindowDays: "7" }));
  await expect(updateSettings(shop.admin, form({ stamp }))).rejects.toMatchObject({ reason: "settings_changed" });
  expect((await stored(shop)).rules.refundWindowDays).toBe(7);
});

test("rules and proposals stored by 0.1.0 still work", async () => {
  const shop = await newShop();
  const proposal = await shop.propose(GRINDER);
  await rawSql("update workspaces set rules = rules - 'excludedProducts' where id = $1", shop.admin.workspaceId);
  await rawSql("update proposals set payload = payload - 'deducted' where id = $1", proposal.id);
  expect((await stored(shop)).rules.excludedProducts).toEqual([]);
  await approve(shop.supervisor, proposal);
  expect(await shop.runJobs()).toEqual([289_00]);
});
