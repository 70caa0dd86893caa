import type { SignedIn } from "@/lib/auth/directory";
import { charge } from "@/lib/auth/rate-limit";
import { Refusal } from "@/lib/runtime/refusal";

const MAX_SANDBOX_UPLOAD = 2 * 2 ** 20;

/** The bytes of an upload, or of a part of one. Anyone can open a sandbox, so one gets far less room than a real workspace. */
export async function readUpload(person: SignedIn, file: File, wholeSize = file.size): Promise<Uint8Array> {
  if (person.sandbox) {
    if (wholeSize > MAX_SANDBOX_UPLOAD) throw new Refusal("too_large", "A demo sandbox takes files of up to 2 MB.");
    await charge("sandboxUpload", person.workspaceId);
  }
  return new Uint8Array(await file.arrayBuffer());
}
