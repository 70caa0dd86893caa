import "server-only";
import { notFound, redirect } from "next/navigation";
import type { z } from "zod";
import type { SignedIn } from "@/lib/auth/directory";
import { can, type Permission } from "@/lib/auth/permissions";
import { currentPerson } from "@/lib/auth/session-cookie";
import { Refusal } from "@/lib/runtime/refusal";

export type SearchProps = { searchParams: Promise<Record<string, string | string[] | undefined>> };

/** Every page calls this itself. A layout is not a check, since it does not run on every navigation. */
export async function requirePerson(permission: Permission): Promise<SignedIn> {
  const person = await currentPerson();
  if (!person) redirect("/login");
  if (!can(person, permission)) redirect("/inbox");
  return person;
}

export function parseQuery<Schema extends z.ZodType>(schema: Schema, query: unknown): z.output<Schema> {
  const result = schema.safeParse(query);
  return result.success ? result.data : notFound();
}

export function orNotFound(error: unknown): never {
  if (error instanceof Refusal && error.code === "not_found") notFound();
  throw error;
}
