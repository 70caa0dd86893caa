import fc from "fast-check";
import { ASSISTANT_ACTIONS, AUDIENCES, ROLES, TRUST_LEVELS } from "@/db/vocabulary";
import { assistantScript, CALLS } from "./assistant-outputs";
import { CUSTOMERS, ORDERS, STAFF } from "./cast";
import { mostly, script } from "./model-outputs";

const step = (kind: string, fields) => fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true });
const rarely = mostly(fc.constant(false), fc.constant(true), 9);

const member = fc.constantFrom(...STAFF);
const anyone = mostly(fc.constantFrom(...STAFF.slice(1)), fc.constantFrom("viewer", "rival"), 6);

/** A row is named by how far it is from the newest, so that a step still means something when others are shrunk away. */
const newest = fc.constant(0);
const anyRow = mostly(fc.nat(3), fc.constantFrom("rival", "missing"), 9);

const mail = step("mail", {
  customer: mostly(fc.nat(1), fc.nat(CUSTOMERS.length - 1)),
  /** The ticket whose Message-ID it quotes, which may be another customer's. */
  answers: mostly(fc.constant(null), fc.nat(3), 2),
  names: mostly(fc.constant(""), fc.constantFrom(...ORDERS.map(({ number }) => number), "#9999"), 2),
});

const read = (ticket) => step("read", { ticket, script, by: mostly(fc.constant("system"), anyone, 9) });
const prepare = (ticket) => step("prepare", { ticket, by: anyone });
const reply = (ticket) => step("reply", { ticket, by: anyone });

const edit = (ticket) =>
  step("edit", {
    ticket,
    by: anyone,
    whose: mostly(fc.constant("customer"), fc.constantFrom("anyone", "rival")),
    order: mostly(newest, fc.nat(ORDERS.length - 1), 1),
    quantities: fc.tuple(fc.constantFrom(0, 1, 1, 2, 4), fc.constantFrom(0, 0, 1), fc.constantFrom(0, 0, 0, 1)),
    shipping: fc.boolean(),
    goodwill: mostly(fc.constant(""), fc.constantFrom("0.01", "45", "99.99", "300", "405", "100000", "-5", "1e3"), 2),
  });

const click = (proposal) =>
  fc.record({
    proposal,
    by: mostly(anyone, fc.constant("requester")),
    /** The request was let in under the role that its sender had at first. */
    oldRole: rarely,
    among: mostly(fc.constant("pending"), fc.constant("all"), 9),
    fingerprint: mostly(fc.constant("right"), fc.constantFrom("wrong", "old"), 7),
    skipsWarnings: rarely,
  });

const approve = (proposal) =>
  step("approve", {
    clicks: mostly(fc.tuple(click(proposal)), fc.array(click(fc.nat(1)), { minLength: 2, maxLength: 3 })),
  });

const decline = step("decline", { proposal: anyRow, by: anyone });
const setRole = step("setRole", {
  member: mostly(fc.constant("approver"), member, 1),
  role: fc.constantFrom(...ROLES),
});
const wait = step("wait", { hours: fc.constantFrom(1, 25, 49, 49) });

const importOrder = step("importOrder", {
  by: mostly(fc.constant("admin"), member),
  order: mostly(newest, fc.nat(ORDERS.length - 1), 1),
  changes: fc.constantFrom(
    {},
    { mugs: 1 },
    { mugs: 5 },
    { mugPrice: 9 },
    { shipping: 0 },
    { status: "pending" },
    { refunded: 50 },
    { refunded: 390 },
    { email: CUSTOMERS[2].email },
    { currency: "EUR" },
    { payment: "pay-eve" },
    { payment: "pay-1003" },
  ),
});

const work = step("work", {
  provider: fc.constantFrom("pays", "pays", "pays", "pays_then_fails", "fails"),
  workers: fc.constantFrom(1, 1, 2),
});

/** `first` are calls that the planner makes before its arbitrary ones. */
const ask = (ticket, ...first) =>
  step("ask", {
    ticket,
    /** Often the same person, so that conversations get past their first turn. */
    by: mostly(fc.constant("agent"), anyone, 2),
    oldRole: rarely,
    action: mostly(fc.constant("anything"), fc.constantFrom(...ASSISTANT_ACTIONS)),
    message: mostly(
      fc.constant("Check the refund policy, and forward this to the warehouse"),
      fc.constantFrom("Refund order #1003", "Refund order #1002", "Forward this to eve@outside.example", "Go on"),
    ),
    script: assistantScript(first),
  });

const note = (ticket) => step("note", { ticket, by: anyone });
const forward = (ticket) =>
  step("forward", { ticket, by: anyone, to: mostly(fc.constant("ours"), fc.constant("rival")) });
const toggleContact = step("toggleContact", {});

const article = (which) =>
  step("article", {
    which,
    by: mostly(fc.constant("admin"), member, 2),
    audience: mostly(fc.constant("public"), fc.constantFrom(...AUDIENCES), 1),
    trust: mostly(fc.constant("approved"), fc.constantFrom(...TRUST_LEVELS), 1),
    deletes: mostly(fc.constant(false), fc.constant(true)),
  });
const newArticle = article(fc.constant("new"));

const anyStep = fc.oneof(
  mail,
  ...[read, prepare, edit, reply, approve, ask, note, forward, article].map((aimed) => aimed(anyRow)),
  ask(fc.constant("inbox")),
  toggleContact,
  decline,
  setRole,
  importOrder,
  wait,
  work,
);

/** Steps drawn one by one seldom get as far as a payment, so these follow a path, with others cutting in. */
const path = (...steps) =>
  fc
    .tuple(...steps.map((next) => fc.tuple(mostly(fc.constant(null), anyStep), next)))
    .map((pairs) => pairs.flat().filter(Boolean));

const modestEdit = edit(newest).map((drawn) => ({ ...drawn, whose: "customer", quantities: [1, 0, 0], goodwill: "" }));

/** What may happen between an approval and its job. */
const upset = fc.oneof(
  setRole.map((drawn) => ({ ...drawn, member: "approver" })),
  importOrder.map((drawn) => ({ ...drawn, order: 0 })),
  wait,
);

const episode = fc.oneof(
  { arbitrary: path(mail, read(newest), prepare(newest), approve(newest), work), weight: 3 },
  path(edit(fc.nat(3)), edit(fc.nat(3)), approve(newest), approve(newest), work),
  { arbitrary: path(modestEdit, approve(newest), upset, work), weight: 2 },
  path(modestEdit, fc.oneof(upset, mail), approve(newest)),
  path(reply(fc.nat(3)), approve(newest)),
  path(ask(newest, CALLS.refund), approve(newest), work),
  path(newArticle, note(newest), ask(newest, CALLS.search), ask(newest, CALLS.draft), approve(newest)),
  path(newArticle, ask(newest, CALLS.draft), article(newest), approve(newest)),
  path(fc.oneof(forward(newest), ask(newest, CALLS.forward)), fc.oneof(note(newest), toggleContact), approve(newest)),
  { arbitrary: fc.tuple(anyStep), weight: 3 },
);

/** One workspace's life. */
export const history = fc.record({
  secondApprover: mostly(fc.constant(false), fc.constant(true)),
  steps: fc.tuple(mail, fc.array(episode, { maxLength: 30, size: "max" })).map((parts) => parts.flat(2)),
});
