/** What a page showed, or would show now. */
export type PageState = {
  /** Changes with anything on the page. */
  version: string;
  /** The ids that its buttons act on: the ticket, then its pending proposals. */
  targets: string[];
};

export type Pulse = PageState & { waiting: number };
