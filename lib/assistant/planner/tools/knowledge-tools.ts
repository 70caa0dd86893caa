import "server-only";
import { z } from "zod";
import { answerQuestion } from "@/lib/assistant/answerer/answer-question";
import { defineTool } from "../tool";

export const searchKnowledge = defineTool({
  description:
    "Answers the agent's request from the knowledge base, with citations. followUp: it continues their previous question.",
  activity: "Searching the knowledge base",
  permission: "desk:read",
  // No query and no scope: the query is the caller's own words.
  input: z.strictObject({ followUp: z.boolean() }),
  async run(run, { followUp }) {
    const earlierQuestion = (followUp && run.earlier.at(-1)?.request) || null;
    const answer = await answerQuestion(run, { question: run.request, earlierQuestion });
    return { result: { answered: answer.claims.length > 0 }, shown: answer };
  },
});
