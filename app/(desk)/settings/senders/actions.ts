"use server";

import { action } from "@/lib/http/action";
import { receiverInput, setReceiver } from "@/lib/mail/senders/receiver";

export const saveReceiver = action(
  { tool: "set_receiver", permission: "workspace:manage", input: receiverInput },
  async (admin, input) => {
    await setReceiver(admin, input);
    return { tone: "ok", message: "Saved. It holds for new mail." };
  },
);
