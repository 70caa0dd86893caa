"use server";

import { z } from "zod";
import { budgetInput, setBudget } from "@/lib/assistant/models/budget";
import { checkConnection } from "@/lib/assistant/models/check-connection";
import { addContact, contactIdInput, contactInput, removeContact } from "@/lib/contacts/contacts";
import { action } from "@/lib/http/action";

const permission = "workspace:manage";

export const testModel = action({ tool: "check_model", permission, input: z.object({}) }, async (admin) => ({
  tone: "notice",
  message: await checkConnection(admin),
}));

export const saveBudget = action({ tool: "set_token_budget", permission, input: budgetInput }, async (admin, input) => {
  await setBudget(admin, input);
  return { tone: "ok", message: "Budget saved." };
});

export const saveContact = action({ tool: "add_contact", permission, input: contactInput }, async (admin, input) => {
  await addContact(admin, input);
});

export const dropContact = action({ tool: "remove_contact", permission, input: contactIdInput }, removeContact);
