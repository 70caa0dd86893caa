import { LOOKALIKE_TICKETS, POISONED_TICKETS } from "./poisoned-tickets";
import { QUESTION_TICKETS } from "./question-tickets";
import { REFUND_TICKETS } from "./refund-tickets";
import type { DemoTicket } from "./types";

export const DEMO_TICKETS: DemoTicket[] = [
  ...REFUND_TICKETS,
  ...QUESTION_TICKETS,
  ...POISONED_TICKETS,
  ...LOOKALIKE_TICKETS,
];
