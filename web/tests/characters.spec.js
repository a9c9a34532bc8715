// A released page takes a character's file, and gives it back.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { adventure, button, downloaded, expectAccessible, log, open, play, release, reply, scratch, varn } from "./support.js";

const SHED = 'format = 2\ntitle = "Shed"\n[room.shed]\nexits.out = "@exit"\n[item.purse]\nlocation = "shed"\nmoney = true\nvalue = 30\n';

async function bring(page, text) {
  const file = join(scratch(), "ada.toml");
  writeFileSync(file, text);
  await button(page, "Menu").click();
  return [await reply(page, () => page.getByLabel("Play as a character").setInputFiles(file)), file];
}

test("a character comes back from the page as from the terminal, even after reopening", async ({ page }) => {
  const folder = adventure({ "adventure.toml": SHED });
  await open(page, release(folder));
  expect((await bring(page, "[player]\nhardness = 3"))[0]).toContain("(ada.toml:2): did you mean `hardiness`?");
  const [, file] = await bring(page, '[player]\nname = "<b>Ada</b>"\nhardiness = 31\ngold = 5\n');
  await expect(page.getByRole("group", { name: "Status" })).toContainText("31/31");
  await play(page, "get purse");
  await page.reload();
  await button(page, "Continue").click();
  await expect(log(page)).toContainText("This game is played as <b>Ada</b>.");
  await play(page, "out");
  await expectAccessible(page);
  const given = await downloaded(page, () => button(page, "Download character").click());
  expect(given.text).toContain("gold = 35");
  varn(["play", folder, "--character", file], "get purse\nout\n");
  expect(given).toEqual({ name: "ada.toml", text: readFileSync(file, "utf8") });
});

test("a game that takes no visitors does not offer to", async ({ page }) => {
  await open(page, release(adventure({ "adventure.toml": `visitors = false\n${SHED}` })));
  await button(page, "Menu").click();
  await expect(page.getByLabel("Load a save file")).toBeAttached();
  await expect(page.getByLabel("Play as a character")).toHaveCount(0);
});
