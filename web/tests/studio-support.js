// Running `varn studio` on a scratch adventure, and saving its files as an editor does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";
import { scratch, VARN, varn } from "./support.js";

export function cave() {
  const folder = join(scratch(), "cave");
  expect(varn(["new", folder]).status).toBe(0);
  return folder;
}

export async function startStudio(folder, flags = ["--seed", "1"]) {
  const child = spawn(VARN, ["studio", folder, "--port", "0", "--no-open", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  const read = path => readFileSync(join(folder, path), "utf8");
  const write = (path, text) => {
    writeFileSync(join(folder, ".saving"), text);
    renameSync(join(folder, ".saving"), join(folder, path));
  };
  return {
    folder,
    address: line.match(/http\S+/)[0],
    read,
    write,
    edit(path, old, replacement) {
      expect(read(path)).toContain(old);
      write(path, read(path).replace(old, () => replacement));
    },
    stop: signal => (child.kill(signal), exited),
  };
}

/** `studio(folder)` starts the command and opens its page. Whatever the page complains of fails the test. */
export const test = base.extend({
  async studio({ page }, use) {
    const [started, trouble] = [[], []];
    page.on("pageerror", error => trouble.push(error));
    page.on("console", message => message.text().startsWith("Failed to load resource") || trouble.push(message.text()));
    await use(async (folder = cave(), flags) => {
      started.push(await startStudio(folder, flags));
      await page.goto(started.at(-1).address);
      await expect(page.locator(".entry, .broken").first()).toBeVisible();
      return started.at(-1);
    });
    await Promise.all(started.map(studio => studio.stop("SIGKILL")));
    expect(trouble).toEqual([]);
  },
});

export const tools = page => page.getByRole("region", { name: "Tools" });
export const status = page => page.getByRole("group", { name: "Status" });
export const openTab = (page, name) => page.getByRole("tab", { name: new RegExp(`^${name}`) }).click();

export async function cell(page, id, column) {
  const grid = page.getByRole("grid");
  await expect(grid.locator(`tr[data-id="${id}"]`)).toBeVisible();
  const columns = await grid.locator("thead th").allTextContents();
  expect(columns).toContain(column);
  return grid.locator(`tr[data-id="${id}"] > *`).nth(columns.indexOf(column));
}

export async function typeInCell(page, id, column, text) {
  await (await cell(page, id, column)).click();
  await page.getByLabel(`${id}.${column}`).fill(text);
  await page.keyboard.press("Enter");
}
