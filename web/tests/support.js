// What the browser tests share: the real `varn`, scratch adventures, and playing a page.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import axe from "axe-core";

export const ROOT = join(import.meta.dirname, "../..");
export const EXAMPLES = join(ROOT, "examples");
export const VARN = process.env.VARN ?? join(ROOT, "target/debug/varn");
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

const SCRATCH = mkdtempSync(join(tmpdir(), "varn-web-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export const scratch = () => mkdtempSync(join(SCRATCH, "it-"));

export function varn(args, input = "") {
  const { status, stdout, stderr, error } = spawnSync(VARN, args, { input, encoding: "utf8" });
  if (error) throw error;
  return { status, stdout, stderr, all: stdout + stderr };
}

/** A folder with these files, on top of a copy of an example if one is named. */
export function adventure(files, example) {
  const folder = join(scratch(), "game");
  if (example) cpSync(join(EXAMPLES, example), folder, { recursive: true, filter: path => !path.endsWith("/saves") });
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** The address of a folder's release. */
export function release(folder) {
  const file = join(scratch(), "game.html");
  const { status, all } = varn(["release", folder, "-o", file]);
  expect(status, all).toBe(0);
  return pathToFileURL(file).href;
}

export const htmlOf = address => readFileSync(new URL(address), "utf8");

/** Serves pages by path on loopback, and notes each path that is asked for. */
export async function host(pages) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(request.url in pages ? 200 : 404, { "Content-Type": "text/html" }).end(pages[request.url]);
  });
  await new Promise(resolve => server.listen(0, "127.0.0.1", resolve).unref());
  return { address: `http://127.0.0.1:${server.address().port}`, asked };
}

export function recorded(path) {
  const lines = readFileSync(path, "utf8").split("\n");
  return {
    seed: lines.find(line => line.startsWith("seed ")).slice(5),
    commands: lines.filter(line => line.startsWith(">")).map(line => line.slice(1).trim()),
  };
}

export const log = page => page.getByRole("log");
export const lastReply = page => log(page).locator(".entry").last();
export const commandBox = page => page.getByRole("textbox", { name: "Command" });
export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });

export async function open(page, address) {
  await page.goto(address);
  await expect(page.getByRole("group", { name: "Status" })).toBeVisible();
}

/** Does something that gives a reply, and returns the reply's text without the command. */
export async function reply(page, act) {
  const before = await lastReply(page).elementHandle();
  await act();
  await log(page).evaluate(
    (log, before) =>
      new Promise(resolve => {
        const check = () => log.lastElementChild !== before && resolve();
        new MutationObserver(check).observe(log, { childList: true });
        check();
      }),
    before,
  );
  return lastReply(page).evaluate(entry => [...entry.querySelectorAll(":scope > :not(.command)")].map(it => it.textContent).join("\n"));
}

export async function play(page, ...lines) {
  let text;
  for (const line of lines) {
    text = await reply(page, async () => {
      await commandBox(page).fill(line);
      await commandBox(page).press("Enter");
    });
  }
  return text;
}

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`))).toEqual([]);
}
