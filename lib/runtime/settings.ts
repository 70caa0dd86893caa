import path from "node:path";
import ipaddr from "ipaddr.js";
import { z } from "zod";
import { Refusal } from "./refusal";

const AI_PROVIDERS = ["builtin", "anthropic", "openai", "openai-compatible"] as const;

export const MAX_THREAD_CHARACTERS = 400_000;

const flag = z.stringbool({ error: "must be true or false" });
const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http or https address" });
const httpOrigin = httpUrl.refine((url) => URL.parse(url)?.pathname === "/", "must be an origin, with no path");
const postgresUrl = z.url({
  protocol: /^postgres(ql)?$/,
  error: "must look like postgres://user:password@host/database",
});
const wholeNumber = (max: number, min = 1) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error);
};
const network = z.union([z.cidrv4(), z.cidrv6()]);
const networks = z
  .string()
  .transform((list) => list.split(",").map((entry) => entry.trim()))
  .refine((list) => list.every((entry) => network.safeParse(entry).success), "must look like 10.0.5.0/24,::1/128")
  .transform((list) => list.map((entry) => ipaddr.parseCIDR(entry)));

const schema = z
  .object({
    PORT: wholeNumber(65535).default(3000),
    HOST: z.string().default("127.0.0.1"),
    APP_URL: httpOrigin.optional(),
    APP_SECRET: z.string().min(32, "must be at least 32 characters long").optional(),
    TRUST_PROXY: flag.default(false),
    DATA_DIR: z.string().default("data"),
    DATABASE_URL: postgresUrl.optional(),
    MIGRATION_DATABASE_URL: postgresUrl.optional(),
    DEMO: flag.optional(),
    DEMO_USES_MODEL: flag.default(false),
    AI_PROVIDER: z.enum(AI_PROVIDERS, `must be one of ${AI_PROVIDERS.join(", ")}`).default("builtin"),
    AI_MODEL: z.string().optional(),
    AI_BASE_URL: httpUrl.optional(),
    AI_API_KEY: z.string().optional(),
    AI_TIMEOUT_SECONDS: wholeNumber(240).default(60),
    AI_DAILY_TOKENS: wholeNumber(2_000_000_000).default(5_000_000),
    AI_THREAD_CHARACTERS: wholeNumber(MAX_THREAD_CHARACTERS, 1000).default(60_000),
    STRIPE_API_URL: httpOrigin.default("https://api.stripe.com"),
    STRIPE_TIMEOUT_SECONDS: wholeNumber(30).default(15),
    MAIL_ALLOWED_NETWORKS: networks.default([]),
  })
  .superRefine((env, context) => {
    const need = (name: keyof typeof env, when: string): void => {
      if (!env[name]) context.addIssue({ code: "custom", path: [name], message: `is required when ${when}` });
    };
    if (env.MIGRATION_DATABASE_URL) need("DATABASE_URL", "MIGRATION_DATABASE_URL is set");
    if (env.AI_PROVIDER === "builtin") return;
    need("AI_MODEL", `AI_PROVIDER is ${env.AI_PROVIDER}`);
    need(env.AI_PROVIDER === "openai-compatible" ? "AI_BASE_URL" : "AI_API_KEY", `AI_PROVIDER is ${env.AI_PROVIDER}`);
  })
  .transform((env) => {
    const host = ["0.0.0.0", "::"].includes(env.HOST) ? "127.0.0.1" : env.HOST;
    const origin = env.APP_URL
      ? new URL(env.APP_URL).origin
      : `http://${host.includes(":") ? `[${host}]` : host}:${env.PORT}`;
    return { ...env, DATA_DIR: path.resolve(/* turbopackIgnore: true */ env.DATA_DIR), APP_URL: origin };
  });

export type Settings = z.infer<typeof schema>;

/** Names every bad setting at once, and repeats no value, since some are secrets. */
export function parseSettings(env: Record<string, string | undefined>): Settings {
  const result = schema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value !== "")));
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => `${issue.path.join(".")} ${issue.message}.`);
  throw new Refusal("invalid_input", problems.join("\n"));
}

let current: Settings | undefined;

export function settings(): Settings {
  current ??= parseSettings(process.env);
  return current;
}
