import { expect, test } from "vitest";
import { parseSettings } from "./settings";

test("with nothing set, it serves on loopback with the built-in reader", () => {
  expect(parseSettings({ PORT: "", DATABASE_URL: "" })).toMatchObject({
    APP_URL: "http://127.0.0.1:3000",
    AI_PROVIDER: "builtin",
  });
});

test.each([
  [{ DEMO: "maybe" }, "DEMO must be true or false"],
  [{ APP_URL: "https://shop.example/desk" }, "APP_URL must be an origin"],
  [{ DATABASE_URL: "mysql://localhost/shop" }, "DATABASE_URL must look like"],
  [{ AI_PROVIDER: "anthropic", AI_MODEL: "any" }, "AI_API_KEY is required"],
  [{ AI_PROVIDER: "openai-compatible", AI_MODEL: "any" }, "AI_BASE_URL is required"],
])("%o is refused by name", (env, message) => {
  expect(() => parseSettings(env)).toThrow(message);
});
