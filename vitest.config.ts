import { defineConfig } from "vitest/config";

const root = import.meta.dirname;

export default defineConfig({
  resolve: { alias: { "@": root, "server-only": `${root}/node_modules/server-only/empty.js` } },
  test: {
    include: ["{app,components,db,lib,scripts}/**/*.test.{ts,tsx}"],
    globalSetup: ["test/bundle-children.ts"],
    env: { COUNTERSIGN_ROOT: root, APP_SECRET: "a secret for tests only, never for a server" },
    // Test files share a process, and so one database: each test makes its own workspace in it.
    isolate: false,
    maxWorkers: 2,
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
