"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { readUpload } from "@/lib/demo/read-upload";
import { action } from "@/lib/http/action";
import { MAX_FILES } from "@/lib/knowledge/limits";
import { articleFields, articleInput, deleteArticle, saveArticle, seenArticle } from "@/lib/knowledge/save-article";
import { uploadArticles } from "@/lib/knowledge/upload-articles";

export const writeArticle = action(
  { tool: "save_article", permission: "article:write", input: articleInput },
  async (person, input) => {
    redirect(`/knowledge/${await saveArticle(person, input)}`);
  },
);

export const removeArticle = action(
  { tool: "delete_article", permission: "article:write", input: seenArticle },
  async (person, input) => {
    await deleteArticle(person, input);
    redirect("/knowledge");
  },
);

const uploadInput = articleFields.pick({ audience: true }).extend({
  files: z.array(z.file(), "choose a file").max(MAX_FILES, `choose up to ${MAX_FILES} at once`),
});

export const uploadFiles = action(
  { tool: "save_article", permission: "article:write", input: uploadInput },
  async (person, { files, audience }) => {
    const read = [];
    for (const file of files) read.push({ name: file.name, bytes: await readUpload(person, file) });
    const { added, unchanged, problems } = await uploadArticles(person, read, audience);
    const message = `${added} added as unreviewed, ${unchanged} here already, ${problems.length} refused.`;
    return { tone: problems.length > 0 ? "error" : "notice", message, details: problems };
  },
);
