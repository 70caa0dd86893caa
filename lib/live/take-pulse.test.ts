import { expect, test } from "vitest";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { addNote } from "@/lib/tickets/notes";
import { newInbox } from "@/test/desk";
import { APRON, approve } from "@/test/shop";
import { pulseInput, takePulse } from "./take-pulse";

test("a page's version moves with what it shows, and with nothing else", async () => {
  const [desk, rival] = [await newInbox(), await newInbox()];
  const ticketId = await desk.receive({ text: APRON, id: "first" });
  const pages = {
    ticket: { page: "ticket", ticketId },
    inbox: { page: "inbox" },
    mine: { page: "inbox", assignee: "me" },
  };
  const pulse = (page, by = desk.agent) => takePulse(by, pulseInput.parse(page));
  const versions = () => Promise.all(Object.values(pages).map(async (page) => (await pulse(page)).version));
  async function movedBy(work) {
    const before = await versions();
    await work();
    const after = await versions();
    return Object.keys(pages)
      .filter((_, at) => before[at] !== after[at])
      .join();
  }

  expect(await movedBy(() => rival.propose(APRON))).toBe("");
  expect(await movedBy(() => desk.receive({ text: "Another matter" }))).toBe("inbox");
  expect(await movedBy(() => digestTicket(desk.system, ticketId))).toBe("ticket,inbox");
  expect(await movedBy(() => addNote(desk.admin, { ticketId, note: "Rang them" }))).toBe("ticket");
  expect(await movedBy(() => proposeRefund(desk.agent, ticketId))).toBe("ticket,inbox");
  const { proposal } = await proposeRefund(desk.agent, ticketId);
  expect(await pulse(pages.ticket)).toMatchObject({ waiting: 1, targets: [ticketId, proposal.id] });
  await approve(desk.agent, proposal);
  expect(await movedBy(desk.runJobs)).toBe("ticket");
  expect(await movedBy(() => desk.change([ticketId], { change: "assign", assignee: desk.agent.memberId }))).toBe(
    "ticket,inbox,mine",
  );
  expect(
    await movedBy(() => desk.receive({ text: "News?", headers: "In-Reply-To: <first@customer.example>\r\n" })),
  ).toBe("ticket,inbox,mine");
  expect(await pulse({ page: "other" })).toMatchObject({ waiting: 0 });
  await expect(pulse(pages.ticket, rival.agent)).rejects.toThrow("There is no such ticket.");
});
