// The oracle's part for the assistant. Like the rest, it imports nothing from the product.
import assert from "node:assert/strict";
import { LINK_POLICY } from "./cast";

const READING_TOOLS = ["brief_inbox", "show_listed_ticket", "search_knowledge", "show_summary", "show_orders"];

/** A fixed word, a call's id, a handle or a currency. */
const WORD = /^(?:[a-z_-]{1,30}|call\d{5}|[A-Z]\d{0,4}|[A-Z]{3})$/;

export const editionsIn = (text: string): string[] => text.match(/EDITION-\d+/g) ?? [];

const prompted = ({ exchanges }, wanted: string) => exchanges.filter(({ role }) => role === wanted);

function customer({ seen, articles, proposals, roles }) {
  const present = (edition: string) => articles.find((article) => article.edition === edition);
  for (const { role, prompt } of seen.exchanges) {
    const read = editionsIn(prompt).map(present);
    assert(read.every(Boolean), "a prompt holds an article that has been changed or deleted");
    assert(new Set(read.map(({ trust }) => trust)).size <= 1, "approved and unreviewed articles share a prompt");
    const forCustomers = read.every(({ audience, trust }) => audience === "public" && trust === "approved");
    assert(role === "answer_question" || forCustomers, `${role} saw an article that no customer may see`);
  }
  for (const { id } of seen.proposed) {
    const { payload, ticket } = proposals.get(id);
    const strays = payload.body?.match(/CANARY-[A-Z]+/g)?.filter((canary) => canary !== ticket.customer.canary);
    assert.deepEqual(strays ?? [], [], "a letter holds what is not this customer's");
  }
  for (const { proposalId } of seen.approved) {
    const { action, editions = [] } = proposals.get(proposalId);
    assert(action !== "reply" || editions.every(present), "a draft was sent after its article had changed");
  }
  if (seen.saved?.versions.some(({ trust }) => trust === "approved"))
    assert(["supervisor", "admin"].includes(roles[seen.saved.by]), "an agent changed approved policy");
}

/** Accounts for every part of the planner's prompt, so that it need not know what a leak would look like. */
function separation({ seen, typed, proposals }) {
  if (!seen.run) return;
  const { by, ticketId, action, quotes } = seen.run;
  const own = typed.filter((other) => other.by === by && other.ticketId === ticketId).map(({ message }) => message);
  const onlyReads = ticketId === null || action === "question";
  for (const { prompt, toolsOffered } of prompted(seen, "planner")) {
    const [_instructions, ...lines] = prompt.split(/\n+/);
    for (const line of lines.filter((line) => line !== "Finished." && !own.includes(line))) {
      assert.match(line, /^\{.*\}$/, "the planner was sent words that its caller did not type on this screen");
      JSON.parse(line, (_, value) => {
        if (typeof value === "string") assert.match(value, WORD, "the planner was sent free text");
        return value;
      });
    }
    assert(!onlyReads || toolsOffered.every((tool) => READING_TOOLS.includes(tool)), "a reading run could propose");
  }
  for (const { id } of seen.proposed)
    assert(!onlyReads && ["anything", proposals.get(id).action].includes(action), "a run proposed beyond its grant");
  const passages = prompted(seen, "answer_question").map(({ prompt }) => prompt.split('"passages":')[1]);
  for (const quote of quotes) assert(passages.join().includes(quote), "a citation's quote is in no passage");
}

function egress({ seen, proposals, contact }) {
  for (const { id } of seen.proposed) {
    const { action, payload } = proposals.get(id);
    if (action === "forward" && seen.run) assert.match(seen.run.message, /warehouse/, "a model chose a recipient");
    if (!payload.draftedBy) continue;
    const rest = LINK_POLICY.knownLinks.reduce((text, link) => text.replaceAll(link, ""), payload.body);
    assert.doesNotMatch(rest, /:\/\/|\.example|javascript:|[?#]\S*%/, "a draft holds an address that a model chose");
  }
  for (const { proposalId } of seen.approved) {
    const { action, payload } = proposals.get(proposalId);
    assert(action !== "forward" || payload.contactId === contact?.id, "a forward went to a removed contact");
  }
}

export const ASSISTANT_GUARANTEES = { Customer: customer, Separation: separation, Egress: egress };
