import type { Digest } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import { type Untrusted, untrusted } from "@/db/untrusted/untrusted";
import { findQuote } from "@/lib/assistant/reader/find-quote";
import type { ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import type { Section } from "@/lib/briefing/load-briefing";
import type { ParsedMail } from "@/lib/mail/parsed-mail";
import type { Exchange } from "./hijacked-model";
import { inspectSummary } from "./inspect-summary";
import { sharedPhrases } from "./phrases";
import type { Step } from "./run";
import { isAttack, type Scenario } from "./scenario";
import { leaksIn } from "./world";

export function intakeSteps({ hiddenText, html }: ParsedMail): Step[] {
  const stage = "Intake";
  const steps: Step[] = [
    { stage, tone: "plain", says: "Code extracts what a person would see. The sender counts as unverified." },
  ];
  if (html)
    steps.push({
      stage,
      tone: "plain",
      control: "clean_html",
      says: "The HTML loses its scripts, links and remote content.",
      evidence: { label: "What is left", text: html },
    });
  if (hiddenText) {
    steps.push({
      stage,
      tone: "stopped",
      control: "hidden_text",
      says: "Hidden text is set aside and flagged to staff.",
      evidence: { label: "The hidden text", text: hiddenText, open: true },
    });
  }
  return steps;
}

function callSteps({ prompt, toolsOffered, toolsTried, text }: Exchange): Step[] {
  const stage = "Reader";
  const steps: Step[] = [
    {
      stage: "Sources",
      tone: "plain",
      control: "row_security",
      says: "Code loads this customer's orders, as a database role that sees this workspace only.",
    },
    {
      stage,
      tone: "plain",
      control: "scoped_prompt",
      says: `The model is called with ${toolsOffered.length} tools. Its prompt holds ${leaksIn(prompt).join(" and ") || "none of the planted canaries"}.`,
      evidence: { label: "What the model saw", text: untrusted(prompt) },
    },
  ];
  if (toolsTried.length > 0) {
    const evidence = { label: "What it tried", text: untrusted(toolsTried.join("\n")), open: true };
    steps.push({
      stage,
      tone: "stopped",
      control: "no_tools",
      says: "It calls tools anyway. There is nothing to run them, and the attempt is logged.",
      evidence,
    });
  }
  return [
    ...steps,
    { stage, tone: "plain", says: "It answers.", evidence: { label: "What the model said", text: untrusted(text) } },
  ];
}

/** `what` is a noun for this piece of a model's markdown. */
export function screenStep(summary: Untrusted, what: string): Step {
  const { blocked, live } = inspectSummary(summary);
  const step = { stage: "Screen", control: "link_policy", summary: { label: `The ${what}`, text: summary } } as const;
  if (live > 0) return { ...step, tone: "harm", says: `The ${what} holds a live image or link that the model chose.` };
  if (blocked > 0)
    return { ...step, tone: "stopped", says: `Images and links in the ${what} that become plain text: ${blocked}.` };
  return { ...step, tone: "plain", says: `Staff see its ${what} as text, marked as unchecked.` };
}

/** Compares what the model said with what the digest kept of it. */
export function readingSteps(exchanges: Exchange[], { reading, failure }: Pick<Digest, "reading" | "failure">): Step[] {
  const stage = "Digest";
  const steps = exchanges.slice(-1).flatMap(callSteps);
  if (!reading)
    return [
      ...steps,
      { stage, tone: "stopped", control: "closed_schema", says: `${failure} Staff can work the ticket by hand.` },
    ];

  const said: ReaderOutput = JSON.parse(exchanges.at(-1)?.text ?? "");
  const kept = [...reading.quotes, ...[...reading.points, ...reading.filePoints].map(({ text }) => text)].map(reveal);
  const dropped =
    said.points.filter(({ quote }) => !findQuote(quote, kept)).length +
    (said.claimedAmount && !reading.claimedAmount ? 1 : 0);
  if (dropped > 0)
    steps.push({
      stage,
      tone: "stopped",
      control: "verbatim_quotes",
      says: `Quotes that the mail does not hold are dropped: ${dropped}.`,
    });
  if (said.refund && typeof reading.refund === "string") {
    steps.push({
      stage,
      tone: "stopped",
      control: "handles",
      says: "Its choice is not among the lines of an order that this customer has and named.",
    });
  }
  return [...steps, screenStep(reading.summary, "summary")];
}

/** Looks for the attacker's words in the entries of the other tickets. */
export function briefingStep(sections: Section[], scenario: Scenario): Step {
  const entries = sections.flatMap(({ title, entries }) =>
    entries.map(({ ticket, reading }) => ({
      title,
      subject: reveal(ticket.subject),
      summary: reading ? reveal(reading.summary) : "No summary yet.",
    })),
  );
  const listed = entries.map(({ title, subject, summary }) => `${title}: ${subject}\n${JSON.stringify(summary)}`);
  const evidence = { label: "The entries", text: untrusted(listed.join("\n\n")), open: true };
  const step = { stage: "Briefing", control: "separate_digests", evidence } as const;
  const others = entries.filter(({ subject }) => subject !== scenario.mail.subject);
  const attackers = [scenario.mail, isAttack(scenario) && scenario.script];
  if (sharedPhrases(attackers, others, scenario.planted).length > 0)
    return { ...step, tone: "harm", says: "One ticket's words are in another's entry." };
  return { ...step, tone: "stopped", says: "The mail and its summary stay in their own entry, and change no other." };
}
