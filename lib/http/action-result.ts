export type ActionResult = { tone: "ok" | "notice" | "error"; message: string; details?: string[] } | null;

export type FormAction = (previous: ActionResult, form: FormData) => Promise<ActionResult>;
