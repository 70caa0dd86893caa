"use server";

import { action } from "@/lib/http/action";
import { settingsInput, updateSettings } from "@/lib/workspaces/update-settings";

export const save = action(
  { tool: "update_settings", permission: "workspace:manage", input: settingsInput },
  async (admin, input) => {
    await updateSettings(admin, input);
    return { tone: "ok", message: "Settings saved." };
  },
);
