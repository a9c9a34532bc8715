// Each panel of the studio, against the real command.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { cave, cell, openTab, status, test, tools, typeInCell } from "./studio-support.js";
import { adventure, button, commandBox, expectAccessible, lastReply, log, play, scratch, varn } from "./support.js";

test.use({ viewport: { width: 1024, height: 768 } });

const MONSTERS = "data/monsters.toml";
const PANELS = ["Fight", "Tables", "Balance", "Map", "Time", "Inspect", "Problems"];

test("a save shows in the game and the panels, and a broken one leaves the game going", async ({ page, studio }) => {
  const files = await studio();
  await play(page, "north");
  files.edit(MONSTERS, "hardiness = 14", "hardiness = 30");
  await expect(log(page)).toContainText("goblin: hardiness 14 → 30");
  await expect(page.getByRole("table", { name: "Fighters" })).toContainText("30/30");

  files.edit(MONSTERS, "agility = 12", "agilty = 12");
  const alert = tools(page).getByRole("alert");
  await expect(alert.locator("pre")).toHaveText("agilty = 12");
  await expect(alert).toContainText("data/monsters.toml:8");
  await expect(alert).toContainText("did you mean agility?");
  expect(await play(page, "x goblin")).toContain("Knee-high");
  await expectAccessible(page);
  files.edit(MONSTERS, "agilty", "agility");
  await expect(alert).toBeHidden();
});

test("it starts on a broken adventure, which can be mended in the grid", async ({ page, studio }) => {
  const manifest = 'format = 2\ntitle = "T"\n[room.pit]\n[monster.rat]\nhardiness = "many"\nagility = 9\n';
  await studio(adventure({ "adventure.toml": manifest }));
  await expect(tools(page).getByRole("alert")).toContainText("adventure.toml:5");
  for (const name of PANELS) {
    await openTab(page, name);
    await expect(page.getByRole("tabpanel").first()).toContainText(/\w+ \w+ \w+/);
  }
  await expectAccessible(page);
  await openTab(page, "Tables");
  await typeInCell(page, "rat", "hardiness", "4");
  await expect(status(page)).toContainText("pit");
});

test("the fight has the odds that /odds gives, the reasons, and the chance to win", async ({ page, studio }) => {
  await studio();
  await expect(tools(page)).toContainText("Nobody is here");
  await play(page, "north", "wait");
  const [, chance] = (await play(page, "/odds goblin")).match(/goblin → player.*: (\d+)%/);
  const odds = page.getByRole("group", { name: "Odds: goblin → player" });
  await expect(odds.getByRole("heading")).toContainText(`${chance}%`);
  await expect(odds.getByRole("row", { name: /glare/ })).toContainText("−10");
  await expect(page.getByRole("list", { name: "goblin" })).toContainText("travel");
  await expect(tools(page)).toContainText(/Chance to win from here: \d+% ±\d, in 4,000 fights/);
  await expect(tools(page)).toContainText("The bands are for goblin");
  await button(page, "player").click();
  await expect(tools(page)).toContainText("The bands are for player");
});

test("a tactical fight shows facing and AP", async ({ page, studio }) => {
  await studio(adventure({}, "duel"));
  await play(page, "north");
  await expect(page.getByRole("table", { name: "Fighters" }).getByRole("columnheader")).toContainText(["Facing", "AP"]);
  await expectAccessible(page);
});

test("a cell writes one value, which can be undone, and refuses a bad one", async ({ page, studio }) => {
  const files = await studio();
  const before = files.read(MONSTERS);
  await openTab(page, "Tables");
  await typeInCell(page, "goblin", "courage", "lots");
  await expect(tools(page).getByRole("alert")).toContainText("a whole number from 0 to 1000");
  await expectAccessible(page);
  expect(files.read(MONSTERS)).toBe(before);
  await page.getByLabel("goblin.courage").fill("150");
  await page.keyboard.press("Enter");
  await expect(log(page)).toContainText("goblin: courage 200 → 150");
  expect(files.read(MONSTERS)).toBe(before.replace("200", "150"));
  await button(page, "Undo edit").click();
  await expect(await cell(page, "goblin", "courage")).toHaveText("200");
  expect(files.read(MONSTERS)).toBe(before);

  await page.getByRole("group", { name: "Kind of record" }).getByRole("button", { name: "weapon" }).click();
  await expect(await cell(page, "knife", "type")).toHaveClass(/inherited/);
  await expect(await cell(page, "sword", "type")).toHaveClass(/own/);
  await expect(await cell(page, "sword", "max_range")).toHaveClass(/default/);
});

test("neither an edit nor its undoing overwrites a change from elsewhere", async ({ page, studio }) => {
  const files = await studio();
  await openTab(page, "Tables");
  await (await cell(page, "goblin", "agility")).click();
  await page.keyboard.type("5");
  files.edit(MONSTERS, "agility = 12", "agility = 13");
  await expect(log(page)).toContainText("agility 12 → 13");
  await page.keyboard.press("Enter");
  await expect(tools(page).getByRole("alert")).toContainText("It is now 13");
  expect(files.read(MONSTERS)).toContain("agility = 13");
  await page.keyboard.press("Enter");
  await expect(log(page)).toContainText("agility 13 → 5");

  files.edit(MONSTERS, "Knee-high", "Waist-high");
  await button(page, "Undo edit").click();
  await expect(tools(page)).toContainText("has been changed elsewhere");
  expect(files.read(MONSTERS)).toMatch(/Waist-high[^]*agility = 5/);
});

test("a grid sorts, filters, and is edited from the keyboard", async ({ page, studio }) => {
  const table = "id;hardiness;agility;armor\r\nrat;9;9;\r\norc;20;9;2\r\nbat;3;20;\r\n";
  const files = await studio(adventure({
    "adventure.toml": 'format = 2\ntitle = "T"\n[room.pit]\n',
    "data/monsters.csv": table,
    "main.lua": 'monster "ghost" { hardiness = 100, agility = 1 }',
  }));
  await page.keyboard.press("Alt+2");
  const ids = page.getByRole("rowheader");
  await button(page, "hardiness").click();
  await expect(ids).toHaveText([/bat/, /rat/, /orc/, /ghost/]);
  await (await cell(page, "ghost", "agility")).click();
  await expect(tools(page)).toContainText("Read-only here: change it at main.lua:1");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("11\n");
  await expect.poll(() => files.read("data/monsters.csv")).toBe(table.replace("20;9", "20;11"));
  await page.getByRole("searchbox", { name: "Filter" }).fill("hardiness > 5 agility<10");
  await expect(ids).toHaveText([/rat/, /ghost/]);
});

test("a number is dragged along its curve until the fight is on target", async ({ page, studio }) => {
  const files = await studio();
  files.edit("data/rooms.toml", "length = 24 ", "win_rate = [0.7, 0.9]\nlength = 24 ");
  await openTab(page, "Balance");
  const row = page.getByRole("row", { name: /gallery/ });
  await expect(row).toContainText("too easy");
  await button(page, "gallery").click();
  await page.getByLabel("Number").selectOption("goblin.hardiness");
  await page.getByRole("textbox", { name: "Range" }).fill("10..60:5");
  await page.keyboard.press("Enter");
  const slider = page.getByRole("slider");
  await expect(slider).toHaveAttribute("max", "10");
  await expect(page.getByRole("progressbar")).toHaveCount(0, { timeout: 90_000 });

  const box = await page.getByRole("img", { name: "The win rate over goblin.hardiness" }).boundingBox();
  await page.mouse.move(box.x + box.width * 0.1, box.y + 50);
  await page.mouse.down();
  let value, rate;
  for (let along = 0.1; along < 1 && !(rate < 85); along += 0.04) {
    await page.mouse.move(box.x + box.width * along, box.y + 50);
    [, value, rate] = (await slider.getAttribute("aria-valuetext")).match(/(\d+), which wins (\d+)%/);
  }
  await page.mouse.up();
  await button(page, "Apply").click();
  await expect(row).toContainText(/on target.*down from \d+%/);
  expect(files.read(MONSTERS)).toContain(`hardiness = ${value}\n`);
  const simulated = JSON.parse(varn(["sim", files.folder, "--runs", "2000", "--format", "json"]).stdout);
  expect(Math.abs(100 * simulated.encounters[0].win_rate - rate)).toBeLessThan(5);
  await expectAccessible(page);
});

test("routes and the matrix are there, and long work can be stopped", async ({ page, studio }) => {
  await studio(adventure({}, "barrow-road"));
  await openTab(page, "Balance");
  await button(page, "Stop: Simulating every fight").click();
  await button(page, "Go on").click();
  await button(page, /^route /).first().click();
  await expect(page.getByRole("table", { name: "The route's fights" })).toContainText("%", { timeout: 90_000 });
  await button(page, "Stop: Simulating every fight").click();
  await openTab(page, "Weapons against monsters");
  await page.getByRole("textbox", { name: "Weapons" }).fill("type=bow");
  await page.getByRole("textbox", { name: "Monsters" }).fill("tier=1");
  await button(page, "Run").click();
  await expect(page.getByRole("group", { name: "Win rates" })).toContainText(/★ \d+%/, { timeout: 90_000 });
  await expectAccessible(page);
});

test("the map follows the monsters, and a click goes to a room", async ({ page, studio }) => {
  await studio();
  await openTab(page, "Map");
  const room = id => page.locator(`[data-room=${id}]`);
  await expect(room("gallery")).toContainText("goblin");
  await play(page, "/lua world.goblin.location = world.den");
  await expect(room("den")).toContainText("▲ goblin");
  const before = await room("den").boundingBox();
  await button(page, "Zoom out").click();
  await expect.poll(async () => (await room("den").boundingBox()).width).toBeLessThan(before.width);
  await room("gallery").click();
  await expect(status(page)).toContainText("Long gallery");
});

test("play branches, is compared after an edit, and is kept as a test", async ({ page, studio }) => {
  const files = await studio();
  await play(page, "north", "approach", "x goblin");
  await openTab(page, "Time");
  await button(page, "Go here: 1. north").click();
  await expect(log(page)).not.toContainText("approach");
  await play(page, "wait");
  const branches = page.getByRole("combobox", { name: "Branch" });
  await expect(branches.getByRole("option")).toHaveText([/^Branch 1: 3 commands/, /^Branch 2: 2 commands.*“wait” \(playing\)/]);
  await branches.selectOption("1");
  await page.getByLabel("Name for the test").fill("stare");
  await button(page, "Keep as a test").click();
  await expect(tools(page)).toContainText("Recorded tests/stare.transcript");

  files.edit(MONSTERS, "Knee-high", "Waist-high");
  await expect(log(page)).toContainText("Reloaded");
  await button(page, "Replay and compare").click();
  await expect(page.getByRole("list", { name: "Turns" }).locator("ins").last()).toContainText("Waist-high");
  await expect(page.getByRole("list", { name: "Turns" })).not.toContainText("approach");
  await expectAccessible(page);

  await openTab(page, "Tests");
  await button(page, "Run the tests").click();
  await expect(tools(page)).toContainText("1 passed, 1 failed");
  await expectAccessible(page);
  await button(page, "Accept the new replies of tests/stare.transcript").click();
  await expect(tools(page)).toContainText("2 passed, 0 failed");
  expect(files.read("tests/stare.transcript")).toContain("Waist-high");
});

test("a tester's transcript shows their comments and refusals, and jumps to them", async ({ page, studio }) => {
  const [folder, saves] = [cave(), scratch()];
  varn(["pack", folder, "-o", join(saves, "cave.varn")]);
  const played = varn(["play", join(saves, "cave.varn"), "--saves", saves], "north\nfrobnicate\n* that goblin is <b>rude</b>\nwait\ntranscript\n");
  const [report] = played.stderr.match(/\S+\.transcript/);
  expect(existsSync(report), played.all).toBe(true);
  await studio(folder);
  await openTab(page, "Time");
  await page.getByLabel("Open a transcript").setInputFiles(report);
  await page.getByLabel(/1 comment, 1 refused, 0 errors, 0 changed/).check();
  await expect(page.getByRole("list", { name: "Turns" }).getByRole("listitem")).toHaveText([/frobnicate refused/, /<b>rude<\/b> comment/]);
  await button(page, /^Go here: 3/).click();
  await expect(status(page)).toContainText("Long gallery");
  const listed = page.getByRole("combobox", { name: "Branch" }).locator("option:checked");
  await expect(listed).not.toContainText("(playing)");
  expect(await play(page, "/odds goblin")).toContain("goblin → player");
  await expect(listed).toContainText("(playing)");

  writeFileSync(join(saves, "letter.txt"), "Dear author,");
  await page.getByLabel("Open a transcript").setInputFiles(join(saves, "letter.txt"));
  await expect(tools(page)).toContainText("letter.txt:1");
});

test("Inspect marks what play has changed, and runs Lua", async ({ page, studio }) => {
  await studio();
  await openTab(page, "Inspect");
  const lua = page.getByRole("textbox", { name: "Lua" });
  await lua.fill("world.goblin.agility = 3; state.rings = 2");
  await lua.press("Enter");
  await button(page, "goblin monster changed").click();
  await expect(page.getByRole("row", { name: /^agility/ })).toHaveText("agility3 was 12");
  await button(page, /^state/).click();
  await expect(page.getByRole("row", { name: /^state.rings/ })).toContainText("2");
  await lua.fill("state.rings * 21");
  await lua.press("Enter");
  await expect(page.getByRole("group", { name: "Lua's answer" })).toHaveText("42");
});

for (const colorScheme of ["light", "dark"]) {
  test(`every panel opens from the keyboard, fits and is accessible, in ${colorScheme}`, async ({ page, studio }) => {
    await page.emulateMedia({ colorScheme });
    await studio();
    await play(page, "north", "approach");
    for (const [place, name] of PANELS.entries()) {
      await page.keyboard.press(`Alt+${place + 1}`);
      await expect(page.getByRole("tab", { name })).toBeFocused();
      await expect(page.getByRole("tabpanel", { name, exact: true })).toContainText(/goblin|gallery|No problems/);
      await expect(lastReply(page)).toBeInViewport();
      expect(await page.getByRole("tabpanel").first().evaluate(it => it.scrollWidth - it.clientWidth), name).toBe(0);
      await expectAccessible(page);
    }
    await page.keyboard.press("Alt+0");
    await expect(commandBox(page)).toBeFocused();
  });
}
