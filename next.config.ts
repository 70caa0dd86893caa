import type { NextConfig } from "next";

// A 25 MB upload, and the form around it.
const MAX_ACTION_BODY = "26mb";

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  serverExternalPackages: ["@electric-sql/pglite", "pg-boss", "jsdom", "eld", "stripe", "imapflow", "nodemailer"],
  // `npm test` checks types, so a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  // The optimizer is an endpoint that fetches addresses, and nothing here uses it.
  images: { unoptimized: true },
  experimental: { serverActions: { bodySizeLimit: MAX_ACTION_BODY }, proxyClientMaxBodySize: MAX_ACTION_BODY },
};

export default config;
