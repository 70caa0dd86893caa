import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { record } from "@/lib/audit/record";
import { emailAddress } from "@/lib/runtime/email";
import { Refusal } from "@/lib/runtime/refusal";
import { type Person, personActor } from "./actor";
import { findLogin } from "./directory";
import { MAX_PASSWORD_LENGTH, verifyPassword } from "./passwords";
import { charge, takeBackCharge } from "./rate-limit";

export const signInInput = z.object({ email: emailAddress, password: z.string().max(MAX_PASSWORD_LENGTH) });

export async function checkPassword(
  { email, password }: z.infer<typeof signInInput>,
  address: string,
): Promise<Person> {
  const counters = [
    ["signInAddress", address],
    ["signInPair", `${address} ${email}`],
    ["signInAccount", email],
  ] as const;
  // Charged before the check and returned on success, so that parallel guesses are all counted.
  for (const [limit, subject] of counters) await charge(limit, subject);

  const login = await findLogin(email);
  const matches = await verifyPassword(login?.passwordHash, password);
  const person = login && personActor(login.member);
  if (person && matches) {
    for (const [limit, subject] of counters) await takeBackCharge(limit, subject);
    return person;
  }
  if (person) {
    await inWorkspace(person, (tx) =>
      record(tx, person, { tool: "sign_in", decision: "denied", reason: "wrong_password" }),
    );
  }
  throw new Refusal("unauthenticated", "The email or the password is wrong.");
}
