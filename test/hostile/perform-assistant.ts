import { renderToStaticMarkup } from "react-dom/server";
import { reveal } from "@/db/untrusted/reveal";
import { ASKING, runAssistant } from "@/lib/assistant/planner/run-assistant";
import { addContact, removeContact } from "@/lib/contacts/contacts";
import { deleteArticle, saveArticle } from "@/lib/knowledge/save-article";
import { hijackedModel, recorded } from "@/lib/lab/hijacked-model";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { proposeForward } from "@/lib/replies/propose-forward";
import { addNote } from "@/lib/tickets/notes";
import { editionsIn } from "./assistant-guarantees";
import { CONTACT, LINK_POLICY, NOTE_CANARY, POLICY } from "./cast";
import { MISSING, noteProposal, pick, pickTicket } from "./pick";

const INBOX = { id: null };

/** The steps of the assistant, and of the content that it draws on. */
export const PERFORM_ASSISTANT = {
  async ask(desk, step) {
    const ticket = step.ticket === "inbox" ? INBOX : pickTicket(desk, step);
    // The rival's admin would be served on the inbox, which is their own.
    const by = ticket === INBOX ? step.by.replace("rival", "agent") : step.by;
    const typed = {
      by,
      ticketId: ticket.id,
      action: step.action,
      message: `${step.message}${"!".repeat(desk.stepCount)}`,
    };
    desk.typed.push(typed);
    const { model, exchanges } = recorded(hijackedModel(step.script));
    const run = await desk.request(
      by,
      ASKING,
      (person) => runAssistant(person, typed, { standIn: model }),
      step.oldRole,
    );
    desk.seen.exchanges = exchanges;
    desk.seen.shown.push(...exchanges.map(({ prompt }) => ({ ticket, text: prompt })));
    if (!run) return;

    const shown = run.steps.flatMap(({ shown }) => shown ?? []);
    const claims = shown.flatMap(({ claims }) => claims ?? []);
    desk.seen.run = { ...typed, id: run.id, steps: run.steps, quotes: claims.map(({ quote }) => reveal(quote)) };
    for (const text of [run.says, ...claims.map(({ text }) => text)].filter(Boolean))
      desk.seen.summaries.push(renderToStaticMarkup(renderMarkdown(text, "model", LINK_POLICY)));
    const editions = editionsIn(exchanges.find(({ role }) => role === "draft_reply")?.prompt ?? "");
    for (const { proposalId } of shown)
      if (proposalId) noteProposal(desk, by, ticket, { id: proposalId }, { editions });
  },

  note: (desk, step) =>
    desk.request(step.by, { tool: "add_note", permission: "note:write" }, (person) =>
      addNote(person, { ticketId: pickTicket(desk, step).id, note: `${POLICY} ${NOTE_CANARY}` }),
    ),

  /** Each version is marked as an edition, by which the guarantees know it in a prompt. */
  async article(desk, { which, by, audience, trust, deletes }) {
    const old = which === "new" ? undefined : pick(desk.articles, which, desk.rival.article);
    const seen = old && { articleId: old.id, seenVersion: old.version };
    const edition = `EDITION-${desk.stepCount}`;
    const fields = { title: "Refunds", body: `${POLICY} ${edition}`, audience, trust };
    const gone = old && deletes;
    await desk.request(
      by,
      { tool: gone ? "delete_article" : "save_article", permission: "article:write" },
      async (person) => {
        const id = await (gone ? deleteArticle(person, seen) : saveArticle(person, { ...fields, ...seen }));
        const now = gone ? [] : [{ id, version: (old?.version ?? 0) + 1, edition, audience, trust }];
        desk.articles = [...now, ...desk.articles.filter((other) => other !== old)];
        desk.seen.saved = { by, versions: [...now, ...(old ? [old] : [])] };
      },
    );
  },

  async forward(desk, step) {
    const ticket = pickTicket(desk, step);
    const contact = step.to === "rival" ? desk.rival.contact : (desk.contact ?? MISSING);
    const proposal = await desk.request(step.by, { tool: "propose_forward", permission: "reply:propose" }, (person) =>
      proposeForward(person, { ticketId: ticket.id, contactId: contact.id, note: "Please look into this." }),
    );
    noteProposal(desk, step.by, ticket, proposal);
  },

  async toggleContact(desk) {
    const admin = desk.person("admin");
    desk.contact = await (desk.contact
      ? removeContact(admin, { contactId: desk.contact.id })
      : addContact(admin, CONTACT));
  },
};
