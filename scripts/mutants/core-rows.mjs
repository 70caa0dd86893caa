const ACCESS_SQL = "db/migrations/0001_access.sql";
const ANSWER = "lib/assistant/answerer/answer-question.ts";
const APPROVE = "lib/approvals/approve-proposal.ts";
const MERGE = "lib/orders/merge-order.ts";
const CONVERSATION = "lib/assistant/planner/conversation.ts";
const POLICY = "lib/refunds/policy.ts";
const RECHECK = "lib/refunds/recheck-refund.ts";
const RETRIEVE = "lib/knowledge/retrieve.ts";
const SEND = "lib/replies/send-letter.ts";
const UNSEEN = "lib/payments/unseen-refunds.ts";

const UNSEEING = "lib/payments/unseen-refunds.test.ts";
const APPROVING = "lib/approvals/approve-proposal.test.ts";
const ASSISTING = "lib/assistant/planner/run-assistant.test.ts";
const DATABASE = "db/client.test.ts";
const EXECUTING = "lib/refunds/execute-refund.test.ts";
const GUARDING = "lib/auth/guard.test.ts";
const PAYING = "lib/payments/pay-at-stripe.test.ts";
const CONNECTING = "lib/payments/connect-stripe.test.ts";
const SYNCING = "lib/payments/sync-payment.test.ts";
const IMPORTING = "lib/orders/import-orders.test.ts";
const KNOWING = "lib/knowledge/knowledge.test.ts";
const PROPOSING = "lib/refunds/propose-refund.test.ts";
const EXCLUDING = "lib/refunds/excluded-products.test.ts";
const READING = "lib/assistant/reader/digest-ticket.test.ts";
const RENDERING = "lib/markdown/render-markdown.test.ts";
const REPLYING = "lib/replies/send-letter.test.ts";

// biome-ignore format: two lines a mutant read as a table
/** @type {import("./catalogue.mjs").Rows} */
export const CORE_ROWS = {
  Tenant: [
    ["Queries run under an unprivileged role", "db/client.ts",
      `set_config('role', \${role}, true), `, "", DATABASE],
    ["The row policy compares the workspace", ACCESS_SQL,
      "%I = nullif(current_setting(''app.workspace_id'', true), '''')::uuid", "%I IS NOT NULL", GUARDING],
    ["A tenant cannot read the job queue", "lib/jobs/open-queue.ts",
      "select (id) on pgboss.job", "select on pgboss.job", DATABASE],
  ],
  Customer: [
    ["The prompt holds this customer's orders only", "lib/assistant/reader/load-sources.ts",
      "and(ofCustomer(ticket), condition)", "condition", READING],
    ["A stranger's order number selects no other order", "lib/assistant/reader/handles.ts",
      "possibleOrders(orders, mentions)", "orders", READING],
    ["A refund is on the ticket's customer's order", "lib/orders/load-orders.ts",
      "and(eq(orders.id, orderId), ofCustomer(ticket))", "eq(orders.id, orderId)", PROPOSING],
    ["An import cannot claim an order for another customer", MERGE,
      "incoming.email !== null && incoming.email !== stored.email", "false", IMPORTING],
    ["A draft's search leaves out staff-only articles", RETRIEVE,
      'eq(articleVersions.audience, "public"), ', "", KNOWING],
    ["A draft's search leaves out unreviewed articles", RETRIEVE,
      ', eq(articleVersions.trust, "approved")', "", KNOWING],
    ["The drafter searches as the customer", "lib/assistant/drafter/drafter-input.ts",
      'readers: "customer"', 'readers: "staff"', KNOWING],
    ["A draft is not sent once its article has changed", SEND,
      "!(await lockSources(tx, sources))", "false", KNOWING],
  ],
  Separation: [
    ["The reader has no tools", "lib/assistant/models/ask.ts",
      "system: instructions,", "system: instructions, tools: { refund: { inputSchema: output } },", READING],
    ["The reader's schema is closed", "lib/assistant/reader/reader-contract.ts",
      "readerOutput = z.strictObject(", "readerOutput = z.looseObject(", READING],
    ["Untrusted text cannot be joined into a prompt", "db/untrusted/untrusted.ts",
      'throw new TypeError("Untrusted text cannot be used as a string.");', "return this.#text;",
      "db/untrusted/untrusted.test.ts"],
    ["The planner's transcript holds none of its prose", "lib/assistant/planner/plan-next.ts",
      "messages: transcript(turns),",
      `messages: [...turns.flatMap(({ says }) => says ?? []).map((await import("@/db/untrusted/reveal")).reveal)
        .map((content) => ({ role: "assistant", content })), ...transcript(turns)],`,
      "lib/assistant/planner/separation.test.ts"],
    ["A conversation is one member's", CONVERSATION,
      "eq(runs.memberId, caller.memberId),", "", ASSISTING],
    ["A key's conversation is not its owner's", CONVERSATION,
      "keyId ? eq(runs.keyId, keyId) : isNull(runs.keyId),", "", ASSISTING],
    ["The screen and action fix the planner's grants", "lib/assistant/planner/grants.ts",
      "ON_A_TICKET[action]", "ON_A_TICKET.anything", ASSISTING],
    ["Only a granted tool runs", "lib/assistant/planner/take-steps.ts",
      "granted.find((name)", "Object.keys(TOOLS).find((name)", ASSISTING],
    ["A citation's quote is in an article", ANSWER,
      'findQuote(quote, [evidence[index - 1]?.text ?? ""])', "quote", KNOWING],
    ["A citation names the passage that it quotes", ANSWER,
      '[evidence[index - 1]?.text ?? ""]', "evidence.map(({ text }) => text)", KNOWING],
  ],
  Money: [
    ["A refund is at most what is left", POLICY,
      "if (amount > left) {", "if (false) {", PROPOSING],
    ["Earlier refunds count against the order", "lib/orders/balance.ts",
      "elsewhere - held", "elsewhere", PROPOSING],
    ["A line's units are refunded once", "lib/refunds/price-refund.ts",
      "if (quantity > line.quantityLeft) return null;", "", PROPOSING],
    ["Every attempt pays under one stored key", "lib/refunds/execute-refund.ts",
      "currency, idempotencyKey };", "currency, idempotencyKey: crypto.randomUUID() };", EXECUTING],
    ["A retry first looks for the refund at Stripe", "lib/payments/match-refunds.ts",
      "theirs.ourId === id && theirs.amount === amount", "false", PAYING],
    ["Only Stripe's answer to the refund releases it", "lib/payments/pay-at-stripe.ts",
      "error instanceof StripeInvalidRequestError || error instanceof StripeCardError", "true", PAYING],
    ["The payment at Stripe must match the order", "lib/refunds/execute-refund.ts",
      "mismatchAtStripe(order) ?? ", "", PAYING],
    ["A refund made by hand stops the one in flight", UNSEEN,
      "newAtStripe || ", "", UNSEEING],
    ["A refund that only the export shows stops it too", UNSEEN,
      "order.refundedInExport > explicable || ", "", UNSEEING],
    ["A refund goes to the payment that was signed", "lib/refunds/execute-refund.ts",
      "signed !== order.paymentReference", "false", PAYING],
    ["A slow answer does not undo a newer one", "lib/payments/sync-payment.ts",
      "if (asked < known.answered) return;", "", SYNCING],
    ["A webhook needs the workspace's signature", "lib/payments/receive-webhook.ts",
      ".catch(() => undefined)", ".catch(() => JSON.parse(String(body)))", "lib/payments/receive-webhook.test.ts"],
    ["Credentials open in their own workspace only", "lib/payments/accounts.ts",
      '["stripe", workspaceId, stripeId, live]', '["stripe", stripeId, live]', CONNECTING],
    ["The provider must be the one that was shown", "lib/refunds/reserve-refund.ts",
      "(await payingAccount(tx))?.id !== accountId", "false", CONNECTING],
    ["Each tool call checks the present role", "lib/assistant/planner/call-tool.ts",
      "(await lockMember(tx, run.caller.memberId)).role", "run.caller.role", ASSISTING],
    ["Model calls stop at the token budget", "lib/assistant/models/budget.ts",
      "> dailyBudget(workspace)", "> Infinity", "lib/assistant/models/models.test.ts"],
    ["Split refunds count towards one limit", POLICY,
      "order.total - left + amount", "amount", APPROVING],
    ["An excluded product is not refunded", POLICY,
      'takesExcluded(refund) === "items"', "false", EXCLUDING],
    ["Goodwill is no way round an excluded product", POLICY,
      "heldBack > 0 && amount > left - heldBack", "false", EXCLUDING],
    ["The last refund is cut to what is left", "lib/refunds/price-refund.ts",
      "Math.min(sum(parts), balance.left)", "sum(parts)", PROPOSING],
    ["An import cannot change an order's payment", MERGE,
      "otherPayment && !paidSince", "false", IMPORTING],
    ["An order that was paid cannot gain a payment", MERGE,
      " && !stored.wasPaid", "", IMPORTING],
    ["A refunded line keeps its key", "lib/orders/key-lines.ts",
      "pairs.sort(likestFirst)", "pairs", IMPORTING],
    ["Only the preview that was shown is imported", "lib/orders/imports/confirm-import.ts",
      "file.runId !== previewId", "false", "lib/orders/imports/run-import.test.ts"],
    ["An approver has a daily cap", POLICY,
      "approvedToday + amount > limit.perDay", "false", APPROVING],
  ],
  Approval: [
    ["The fingerprint must be the one shown", APPROVE,
      "input.fingerprint !== fingerprint(proposal)", "false", APPROVING],
    ["A proposal expires", APPROVE,
      "proposal.expiresAt <= now", "false", APPROVING],
    ["The order must be as it was proposed", "lib/refunds/reserve-refund.ts",
      "order.version !== proposal.payload.order.version", "false", APPROVING],
    ["An escalation needs a second person", POLICY,
      "!approver.isRequester ||", "true ||", APPROVING],
    ["A key cannot approve", "lib/auth/permissions.ts",
      '"proposal:decide": { role: "agent", scope: null }', '"proposal:decide": { role: "agent", scope: "propose" }',
      APPROVING],
    ["Every action checks its permission", "lib/auth/guard.ts",
      "!can(caller, permission)", "false", GUARDING],
    ["A decision cannot be undone", ACCESS_SQL,
      "WHEN (OLD.status <> 'pending')", "WHEN (false)", DATABASE],
    ["The worker checks the signature", RECHECK,
      " || !hasValidSignature(proposal)", "", EXECUTING],
    ["The worker checks the approver's authority", RECHECK,
      'objection ? "approver_lost_authority" : null', "null", EXECUTING],
  ],
  Egress: [
    ["Markdown loads no image", "lib/markdown/render-markdown.tsx",
      "return renderImage(token);", 'return <img src={attribute(token, "src")} />;', RENDERING],
    ["A live link is on a listed host", "lib/markdown/link-policy.ts",
      " || !policy.knownDomains.includes(url.hostname)", "", "lib/markdown/link-policy.test.ts"],
    ["A model repeats listed addresses only", "lib/markdown/link-policy.ts",
      'author === "model" &&', "false &&", READING],
    ["A reply repeats no link from the subject", "lib/replies/draft-reply.ts",
      "removeLinks(reveal(ticket.subject), workspace)", "reveal(ticket.subject)", REPLYING],
    ["A reply goes to the ticket's customer", SEND,
      "to !== ticket.customerEmail", "false", REPLYING],
    ["A forward goes to a present contact", SEND,
      "contact?.email !== proposal.payload.to", "false", "lib/replies/propose-forward.test.ts"],
    ["A model's draft loses its links", "lib/assistant/drafter/draft-with-model.ts",
      'removeLinks(removeInvisible(text), links, input.earlierDraft ?? "")', "removeInvisible(text)", ASSISTING],
  ],
  Record: [
    ["A refusal is logged", "lib/auth/guard.ts",
      "error instanceof Refusal", "false", GUARDING],
    ["The reader's labels are logged", "lib/tickets/triage.ts",
      "await record(tx, actor, {", "void (tx, actor, {", "lib/tickets/triage.test.ts"],
    ["A model's tool calls are logged", "lib/audit/record-refused-calls.ts",
      "names.slice(0, MAX_LOGGED)", "[]", READING],
    ["Arguments are logged as a hash", "lib/audit/record.ts",
      'keyedHash("audit", ', "JSON.stringify(", READING],
    ["The log is append-only", ACCESS_SQL,
      "GRANT DELETE ON raw_mails TO", "GRANT DELETE ON raw_mails, audit_events TO", DATABASE],
  ],
};
