import type { ArticleVersion } from "../schema";

export type DemoArticle = Pick<ArticleVersion, "audience" | "trust"> & { title: string; body: string };

export type DemoOrder = {
  number: string;
  email: string;
  currency: string;
  daysAgo: number;
  unpaid?: true;
  /** Minor units. */
  shipping: number;
  lines: { title: string; quantity: number; unitPrice: number }[];
};

/** How far a ticket has been worked when the sandbox opens. Seeding gets there through the real functions. */
export type DemoStage = "proposed" | "expired" | "order_changed" | "refunded";

export type DemoTicket = {
  name: string;
  email: string;
  subject: string;
  /** The From line could not be authenticated. */
  unverified?: true;
  stage?: DemoStage;
  /** The supervisor's internal note. */
  note?: string;
  /** Oldest first; the first is the customer's. `receipt` holds the lines of an attached PDF. */
  messages: ({ from: "customer" | "support"; hoursAgo: number; receipt?: string[] } & (
    | { text: string }
    | { html: string }
  ))[];
};
