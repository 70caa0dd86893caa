import { v7 } from "uuid";
import { guard } from "@/lib/auth/guard";
import { addContact } from "@/lib/contacts/contacts";
import { Refusal } from "@/lib/runtime/refusal";
import { newShop } from "../shop";
import { CONTACT, LIMITS, ORDERS, orderRows, STAFF } from "./cast";
import { look } from "./look";

/** A fresh sandbox, and the test's own notes on it. The guarantees are checked against these notes. */
export async function openDesk(rival, secondApprover: boolean) {
  const shop = await newShop({ sandbox: true, limits: LIMITS, secondApprover });
  await shop.load(...ORDERS.map((facts) => orderRows(facts)));
  const staff = { ...shop, colleague: await shop.hire("agent"), rival: rival.admin };
  const { workspaceId } = shop.admin;
  let lastAuditId = v7();

  const desk = {
    workspaceId,
    rival,
    secondApprover,
    system: shop.system,
    openedAt: Date.now(),
    roles: Object.fromEntries(STAFF.map((name) => [name, staff[name].role])),
    /** Newest first. */
    tickets: [],
    /** The present version of each, newest first. */
    articles: [],
    /** Undefined while it is removed. */
    contact: await addContact(shop.admin, CONTACT),
    /** Every request to the assistant, with who typed it and on which ticket. */
    typed: [],
    proposals: new Map(),
    approvals: new Map(),
    rows: undefined,
    /** What the current step's callers sent and got back. */
    seen: undefined,

    person: (name: string, oldRole = false) => ({
      ...staff[name],
      runId: v7(),
      role: (!oldRole && desk.roles[name]) || staff[name].role,
    }),

    /** Calls as a server action does, and returns undefined when refused. Any other error fails the test. */
    async request(by: string, spec, work, oldRole = false) {
      const person = desk.person(by, oldRole);
      const request = { by, person, tool: spec.tool, refusal: null };
      desk.seen.requests.push(request);
      try {
        return await guard(person, spec, () => work(person));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        request.refusal = error;
      }
    },

    async refresh() {
      desk.rows = await look(workspaceId, rival.admin.workspaceId, lastAuditId);
      lastAuditId = desk.rows.audit.at(-1)?.id ?? lastAuditId;
    },
  };
  await desk.refresh();
  return desk;
}
