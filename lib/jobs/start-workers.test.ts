import { expect, test } from "vitest";
import { rawSql } from "@/test/database";
import { APRON, approve, newShop } from "@/test/shop";
import { openQueue } from "./open-queue";
import { queue } from "./queue";
import { startWorkers } from "./start-workers";

test("a refund whose worker died holding the job is taken up again, and paid once", async ({ onTestFinished }) => {
  // Other tests leave jobs behind that they never meant to run.
  await rawSql("delete from pgboss.job");
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(APRON));
  await rawSql("update pgboss.job set state = 'active', started_on = now() - interval '1 hour', retry_delay = 0");

  await queue().boss.maintain();
  const stop = await startWorkers();
  onTestFinished(() => stop().then(openQueue));
  await expect.poll(async () => (await shop.rows()).refunds[0].status, { timeout: 20_000 }).toBe("succeeded");
  expect((await shop.rows()).ledger).toHaveLength(1);
});
