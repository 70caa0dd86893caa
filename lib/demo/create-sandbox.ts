import "server-only";
import { inWorkspace } from "@/db/client";
import { DEMO_ARTICLES, DEMO_CONTACTS } from "@/db/demo/knowledge";
import { contacts } from "@/db/schema";
import { type Person, personActor, systemActor } from "@/lib/auth/actor";
import { countWorkspaces, registerMember, registerWorkspace } from "@/lib/auth/directory";
import { charge } from "@/lib/auth/rate-limit";
import { createArticle } from "@/lib/knowledge/save-article";
import { Refusal } from "@/lib/runtime/refusal";
import { settings } from "@/lib/runtime/settings";
import { after, DAY } from "@/lib/runtime/time";
import { addNote } from "@/lib/tickets/notes";
import { DEFAULT_RULES } from "@/lib/workspaces/default-rules";
import { seedSandbox } from "./seed-sandbox";
import { stageTicket } from "./stage-ticket";

const MAX_SANDBOXES = 1000;

export async function isDemoOn(): Promise<boolean> {
  return settings().DEMO ?? (await countWorkspaces("real")) === 0;
}

/** A private workspace for one visitor, for one day. Returns its agent. */
export async function createSandbox(address: string): Promise<Person> {
  if (!(await isDemoOn())) throw new Refusal("forbidden", "The demo is switched off on this server.");
  await charge("newSandbox", address);
  if ((await countWorkspaces("sandbox")) >= MAX_SANDBOXES) {
    throw new Refusal("rate_limited", "The demo is full just now. Try again later.");
  }

  const { workspaceId } = await registerWorkspace(
    { name: "Larkspur Goods", rules: DEFAULT_RULES, sandboxUntil: after(DAY) },
    { name: "Noor Haddad", role: "admin", login: null },
  );
  const supervisor = personActor(
    await registerMember(workspaceId, { name: "Joss Whitaker", role: "supervisor", login: null }),
  );
  const agent = personActor(await registerMember(workspaceId, { name: "Remy Castell", role: "agent", login: null }));

  await inWorkspace(supervisor, async (tx) => {
    await tx.insert(contacts).values(DEMO_CONTACTS);
    for (const article of DEMO_ARTICLES) await createArticle(tx, supervisor, article);
  });
  for (const { demo, ticketId } of await seedSandbox(systemActor(workspaceId))) {
    if (demo.note) await addNote(supervisor, { ticketId, note: demo.note });
    if (demo.stage) await stageTicket(agent, ticketId, demo.stage);
  }
  return agent;
}
