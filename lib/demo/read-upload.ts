import type { SignedIn } from "@/lib/auth/directory";
import { charge } from "@/lib/auth/rate-limit";
import { Refusal } from "@/lib/runtime/refusal";

const MAX_SANDBOX_UPLOAD = 2 * 2 ** 20;

/** An uploaded file's bytes. Anyone can open a sandbox, so one gets far less room than a real workspace. */
export async function readUpload(person: SignedIn, file: File): Promise<Uint8Array> {
  if (person.sandbox) {
    if (file.size > MAX_SANDBOX_UPLOAD) throw new Refusal("too_large", "A demo sandbox takes files of up to 2 MB.");
    await charge("sandboxUpload", person.workspaceId);
  }
  return new Uint8Array(await file.arrayBuffer());
}
