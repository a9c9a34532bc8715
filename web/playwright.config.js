import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// Playwright's own browser is a large download, so the system's is used.
const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
});
