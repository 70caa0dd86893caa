import { readBytes } from "@/lib/http/read-body";
import { webhookRoute } from "@/lib/http/route";
import { MAX_WEBHOOK_BYTES, receiveWebhook } from "@/lib/payments/receive-webhook";

export const POST = webhookRoute("receive_webhook", async (id, request) =>
  receiveWebhook(id, await readBytes(request, MAX_WEBHOOK_BYTES), request.headers.get("stripe-signature") ?? ""),
);
