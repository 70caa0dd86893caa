import { createHmac, randomBytes } from "node:crypto";

export const newId = (prefix: string) => `${prefix}_${randomBytes(12).toString("hex")}`;
const now = () => Math.floor(Date.now() / 1000);

export class ApiError extends Error {
  status: number;
  body: object;

  constructor(status: number, code: string | undefined, message: string, type = "invalid_request_error") {
    super(message);
    this.status = status;
    this.body = { error: { type, code, message } };
  }
}

export function signature(body: string, secret: string, time = now()) {
  return `t=${time},v1=${createHmac("sha256", secret).update(`${time}.${body}`).digest("hex")}`;
}

/** One account's books at the stand-in, with what its owner, its customers and their banks can do to them. */
export class Account {
  id = newId("acct");
  signingSecret = newId("whsec");
  /** Each key, with the resources that it may not read or write. */
  keys = new Map<string, string[]>();
  secretKey: string;
  charges = [];
  refunds = [];
  disputes = [];
  events = [];
  /** Events that no webhook has carried yet. */
  undelivered = [];
  /** The first answer under each idempotency key. Clearing it is what Stripe does after a day. */
  idempotency = new Map();
  requests = [];
  /** What goes wrong with the next requests to create a refund, one each. */
  faults: string[] = [];
  /** Fields that new refunds start with. */
  newRefunds: object = { status: "succeeded" };
  down = false;
  /** Awaited before a request is handled, and again before its answer is sent. */
  watch: (moment: "before" | "after", call: string) => unknown = () => {};

  constructor(mode = "test") {
    this.secretKey = this.issueKey(`sk_${mode}`);
  }

  issueKey(prefix = "sk_test", denied: string[] = []) {
    const key = newId(prefix);
    this.keys.set(key, denied);
    return key;
  }

  emit(type: string, object: object) {
    const event = {
      id: newId("evt"),
      object: "event",
      type,
      created: now(),
      data: { object: structuredClone(object) },
    };
    this.events.push(event);
    this.undelivered.push(event);
  }

  pay(amount: number, currency = "usd", more = {}) {
    const ids = { id: newId("ch"), object: "charge", payment_intent: newId("pi") };
    const charge = {
      ...ids,
      amount,
      amount_captured: amount,
      currency,
      paid: true,
      captured: true,
      disputed: false,
      ...more,
    };
    this.charges.push(charge);
    return charge;
  }

  /** The refunds of a charge that have taken money or still may. */
  standing(charge) {
    return this.refunds.filter(
      (refund) => refund.charge === charge.id && !["failed", "canceled"].includes(refund.status),
    );
  }

  /** Through the API or, called by a test, in the dashboard. */
  refund(charge, amount?: number, more = {}) {
    const left = this.standing(charge).reduce((rest, refund) => rest - refund.amount, charge.amount_captured);
    if (this.disputes.some((dispute) => dispute.charge === charge.id && !dispute.is_charge_refundable)) {
      throw new ApiError(400, "charge_disputed", "This charge is disputed.");
    }
    if (left === 0) throw new ApiError(400, "charge_already_refunded", "Nothing is left of this charge.");
    if (amount > left) throw new ApiError(400, undefined, "The amount is above what is left of this charge.");
    const { id, payment_intent, currency } = charge;
    const refund = {
      ...{ id: newId("re"), object: "refund", charge: id, payment_intent, currency, created: now(), metadata: {} },
      amount: amount ?? left,
      ...this.newRefunds,
      ...more,
    };
    this.refunds.push(refund);
    this.emit("refund.created", refund);
    return refund;
  }

  settle(refund, status: string, failure_reason?: string) {
    Object.assign(refund, { status, failure_reason, pending_reason: undefined });
    this.emit("refund.updated", refund);
    if (status === "failed") this.emit("refund.failed", refund);
  }

  dispute(charge, status = "needs_response") {
    const dispute = {
      id: newId("dp"),
      object: "dispute",
      charge: charge.id,
      payment_intent: charge.payment_intent,
      status,
      is_charge_refundable: status.startsWith("warning_"),
    };
    charge.disputed = true;
    this.disputes.push(dispute);
    this.emit("charge.dispute.created", dispute);
    return dispute;
  }

  closeDispute(dispute, status: "won" | "lost") {
    Object.assign(dispute, { status, is_charge_refundable: status === "won" });
    this.emit("charge.dispute.closed", dispute);
  }

  /** Takes the waiting events as signed deliveries. `arrange` may repeat, reorder or drop them. */
  webhooks(arrange = (events) => events): { body: string; signature: string }[] {
    return arrange(this.undelivered.splice(0)).map((event) => {
      const body = JSON.stringify(event, null, 2);
      return { body, signature: signature(body, this.signingSecret) };
    });
  }
}

export const backwardsTwice = (events) => [...events.toReversed(), ...events.toReversed()];
