// No game is lost, and a tester's report replays.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { adventure, button, downloaded, host, htmlOf, lastReply, open, play, release, reply, scratch, varn } from "./support.js";

const tables = (title = "Yard", ifid = "0b6f3c1e-8a52-4d7b-9c41-2f5e6a7d8c90") => `format = 2
title = "${title}"
ifid = "${ifid}"
room.yard = { exits = { north = "den" } }
room.den = { exits = { south = "yard" } }
item.lamp = { location = "yard" }
item.rope = { location = "yard" }
monster.rat = { location = "den", hardiness = 60, agility = 10, natural_damage = "1d2", friendliness = "enemy" }
`;
const yard = (more = {}) => adventure({ "adventure.toml": tables(), ...more });
const carried = async page => (await play(page, "i")).match(/lamp|rope/g) ?? [];
const resume = page => reply(page, () => button(page, "Continue").click());

test("a reopened page offers to go on, and a new game keeps the old one", async ({ page }) => {
  const address = release(yard());
  await open(page, address);
  await expect(button(page, "Continue")).toHaveCount(0);
  await play(page, "get lamp", "get rope", "undo");
  await open(page, address);
  await resume(page);
  expect(await carried(page)).toEqual(["lamp"]);

  await open(page, address);
  await button(page, "New game").click();
  expect(await play(page, "get rope")).toContain("RESTORE AUTOSAVE-1");
  await play(page, "restore autosave-1");
  expect(await carried(page)).toEqual(["lamp"]);
});

test("a save is the same file in the page and in the terminal", async ({ page }) => {
  const folder = yard();
  const [saves, pack] = [scratch(), join(scratch(), "yard.varn")];
  varn(["pack", folder, "-o", pack]);
  varn(["play", pack, "--seed", "5", "--saves", saves], "get lamp\nn\nattack\nsave theirs\n");
  await open(page, `${release(folder)}#seed=5`);
  await play(page, "get lamp", "n", "attack", "save ours");
  await button(page, "Menu").click();
  const ours = await downloaded(page, () => button(page, "Download ours").click());
  expect(ours).toEqual({ name: "ours.save", text: readFileSync(join(saves, "theirs.save"), "utf8") });

  writeFileSync(join(saves, ours.name), ours.text);
  varn(["play", pack, "--saves", saves], "restore ours\ndrop lamp\nsave later\n");
  expect(await reply(page, () => page.getByLabel("Load a save file").setInputFiles(join(saves, "later.save")))).toContain('Restored "later"');
  expect(await carried(page)).toEqual([]);
});

test("a file that is not this game's save is refused, and replaces nothing", async ({ page }) => {
  await open(page, release(yard()));
  await play(page, "get lamp", "save mine");
  await button(page, "Menu").click();
  const file = { name: "mine.save", mimeType: "text/plain", buffer: Buffer.from("Dear diary") };
  expect(await reply(page, () => page.getByLabel("Load a save file").setInputFiles(file))).toContain("is not a Varn save");
  expect(await play(page, "saves")).toBe("Saves: autosave, mine.");
  expect(await play(page, "restore mine")).toContain("Restored");
});

test("on one host, saves go with the IFID: to the next version, and not to another game", async ({ page }) => {
  const next = adventure({ "adventure.toml": `${tables("The Yard, Revised")}item.spade = { location = "yard" }` });
  const other = adventure({ "adventure.toml": tables("Yard", "11111111-2222-4333-8444-555555555555") });
  const pages = Object.fromEntries(Object.entries({ "/1": yard(), "/2": next, "/other": other }).map(([path, it]) => [path, htmlOf(release(it))]));
  const { address, asked } = await host(pages);
  await open(page, `${address}/1`);
  await play(page, "get lamp");
  await open(page, `${address}/other`);
  await expect(button(page, "Continue")).toHaveCount(0);
  await play(page, "get rope");
  await open(page, `${address}/2`);
  expect(await resume(page)).toContain("spade");
  expect(await carried(page)).toEqual(["lamp"]);
  expect(asked).toEqual(["/1", "/other", "/2"]);
});

test("two tabs keep both games", async ({ page, context }) => {
  const { address } = await host({ "/": htmlOf(release(yard())) });
  const second = await context.newPage();
  await open(page, address);
  await open(second, address);
  await play(page, "get lamp");
  await second.waitForFunction(() => localStorage.length > 0);
  expect(await play(second, "get rope")).toContain("RESTORE AUTOSAVE-1");
  await page.waitForFunction(() => localStorage.length > 1);
  expect(await play(page, "wait")).toContain("RESTORE AUTOSAVE-2");
  for (const [name, item] of [["autosave", "lamp"], ["autosave-2", "rope"]]) {
    await open(page, address);
    await play(page, `restore ${name}`);
    expect(await carried(page)).toEqual([item]);
  }
});

test("full storage is told of, harms no earlier game, and is used again once there is room", async ({ page }) => {
  const address = release(yard());
  await open(page, address);
  await play(page, "get lamp", "wait", "wait");
  await open(page, address);
  await page.evaluate(() => {
    for (let size = 1 << 22, text = ""; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", text + "x".repeat(size));
        text += "x".repeat(size);
      } catch { /* The next size down may fit. */ }
    }
  });
  await play(page, "get rope");
  await expect(page.getByRole("alert")).toContainText("not being saved");
  expect(await play(page, "save mine")).toContain("lasts only while this page is open");
  const stored = () => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("autosave")).map(([, text]) => text).join());
  expect(await stored()).toContain("get lamp");
  expect((await downloaded(page, () => button(page, "Download save").click())).text).toContain("get rope");

  await page.evaluate(() => localStorage.removeItem("filler"));
  await play(page, "wait");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect([await stored(), await stored()]).toEqual([expect.stringContaining("get lamp"), expect.stringContaining("get rope")]);
});

test("in a sandboxed frame it plays, says that nothing is stored, and shows a save to copy", async ({ page }) => {
  const frame = '<iframe title="Game" sandbox="allow-scripts" src="/game" width="900" height="600"></iframe>';
  const { address } = await host({ "/": frame, "/game": htmlOf(release(yard())) });
  await page.goto(address);
  const game = page.frameLocator("iframe");
  await expect(game.getByRole("alert")).toContainText("store nothing");
  await expect(game.getByRole("group", { name: "Status" })).toBeVisible();
  await play(game, "get lamp", "save mine", "drop lamp", "restore mine");
  expect(await carried(game)).toEqual(["lamp"]);
  await button(game, "Download save").click();
  await button(game, "Nothing came?").click();
  await expect(game.getByLabel("The file's text")).toHaveValue(/^\{"varn_save":1/);
});

test("a transcript has the whole play over two sittings, and replays up to a script's error", async ({ page }) => {
  const folder = yard({ "main.lua": 'command("pull", function() print "for the author" local lever = nil; lever.x = 1 end)' });
  const address = release(folder);
  await open(page, address);
  await play(page, "get lamp", "* the lamp is dull", "n", "attack", "undo", "attack", "atack", "save here");
  await open(page, address);
  await resume(page);
  await play(page, "attack", "* too hard?", "saves", "restore here", "map", "attack");
  const replayed = async () => {
    const { name, text } = await downloaded(page, () => play(page, "transcript"));
    expect(name).toBe("yard.transcript");
    const copy = adventure({ "adventure.toml": tables(), "main.lua": readFileSync(join(folder, "main.lua")), [`tests/${name}`]: text });
    return { text, ...varn(["test", copy]) };
  };
  const clean = await replayed();
  expect(clean.status, clean.all).toBe(0);
  expect(clean.text.match(/^> .*/gm).map(line => line.slice(2))).toEqual([
    "get lamp", "* the lamp is dull", "n", "attack", "undo", "attack", "atack",
    "restore autosave", "attack", "* too hard?", "saves", "restore here", "map", "attack",
  ]);

  await play(page, "pull");
  await expect(lastReply(page)).toContainText("main.lua:1");
  const failed = await replayed();
  expect(failed.text).toMatch(/^# error\[lua-error\] at main\.lua:1: /m);
  expect([failed.status, failed.all.includes("main.lua:1"), failed.all.includes("differ")]).toEqual([1, true, false]);
});
