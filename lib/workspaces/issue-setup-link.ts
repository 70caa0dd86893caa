import "server-only";
import { countWorkspaces, replaceSetupLink } from "@/lib/auth/directory";
import { randomToken } from "@/lib/runtime/secrets";
import { settings } from "@/lib/runtime/settings";
import { after, DAY } from "@/lib/runtime/time";

/** A link that creates the first real workspace, or null once there is one. Each start replaces the last link. */
export async function issueSetupLink(): Promise<string | null> {
  if ((await countWorkspaces("real")) > 0) return null;
  const token = randomToken();
  await replaceSetupLink(token, after(DAY));
  return `${settings().APP_URL}/setup?token=${token}`;
}
