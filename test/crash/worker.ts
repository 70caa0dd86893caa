// The server's own workers, without its pages. A message from the test only saves the wait for their next poll.
import { wake } from "@/lib/jobs/queue";
import { startWorkers } from "@/lib/jobs/start-workers";
import { loadSdk } from "@/lib/payments/stripe-client";
import { openStorage } from "@/lib/runtime/open-storage";
import { settings } from "@/lib/runtime/settings";

await Promise.all([openStorage(settings()), loadSdk()]);
await startWorkers();
process.on("message", () => {
  wake("execute-refund");
  wake("sync-payment");
});
process.on("disconnect", () => process.exit());
process.send("ready");
