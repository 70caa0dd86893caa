import { expect, test } from "vitest";
import { replaceSetupLink } from "@/lib/auth/directory";
import { after, DAY } from "@/lib/runtime/time";
import "@/test/database";
import { createWorkspace } from "./create-workspace";

const setUp = (name, token) =>
  createWorkspace({ workspaceName: name, email: `${name}@setup.example`, password: "a long test password" }, token);

test("a setup link makes one workspace, and a wrong, empty or expired one makes none", async () => {
  await replaceSetupLink("stale", after(-DAY));
  await expect(setUp("late", "stale")).rejects.toMatchObject({ code: "forbidden" });
  await replaceSetupLink("live", after(DAY));
  for (const token of ["guess", ""]) await expect(setUp("guesser", token)).rejects.toMatchObject({ code: "forbidden" });

  const results = await Promise.allSettled(["one", "two", "three"].map((name) => setUp(name, "live")));
  expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
});
