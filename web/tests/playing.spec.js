// A released page, as a player uses it.

import { join } from "node:path";
import { expect, test } from "@playwright/test";
import {
  adventure, button, commandBox, EXAMPLES, expectAccessible, lastReply, log, open, PHONE, play, recorded, release, reply, scratch, varn,
} from "./support.js";

const SEA = join(EXAMPLES, "overdue-sea");
const WIN = recorded(join(SEA, "tests/writ.transcript"));
const words = text => text.split(/\s+/).filter(Boolean).join(" ");
// A picture of one red pixel.
const PNG = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==", "base64");

test("the flagship is won offline, in the terminal's own words", async ({ page, context }) => {
  const trouble = [];
  page.on("request", request => /^(file|blob|data):/.test(request.url()) || trouble.push(request.url()));
  page.on("console", message => trouble.push(message.text()));
  page.on("pageerror", error => trouble.push(error));
  await context.setOffline(true);
  await open(page, `${release(SEA)}#seed=${WIN.seed}`);
  await play(page, ...WIN.commands);
  await expect(lastReply(page)).toContainText("The game is over.");

  const pack = join(scratch(), "sea.varn");
  varn(["pack", SEA, "-o", pack]);
  const frames = varn(["play", pack, "--seed", WIN.seed, "--saves", scratch(), "--format", "json"], WIN.commands.join("\n"));
  const native = frames.stdout.trim().split("\n").map(line => JSON.parse(line));
  expect(native.at(-1).ending).toBe("won");
  const shown = await log(page).locator(".entry > :not(.command, pre)").allTextContents();
  const prose = native.flatMap(frame => frame.lines).filter(line => line.style !== "fixed");
  expect(words(shown.join(" "))).toBe(words(prose.map(line => line.text).join(" ")));
  expect(trouble).toEqual([]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  const WAYS = { n: "north", s: "south", e: "east", w: "west", u: "up", d: "down" };
  const ORDINARY = /^([nsewud]$|attack|approach|retreat|drink|buy|sell|wear|ready|light|talk|free)/;

  /** Finds the button for a command in the bar, in a thing's menu or among what is carried, and taps it. */
  async function tap(page, command) {
    const [verb, ...rest] = (WAYS[command] ?? command).split(/[ -]/);
    const fits = value => value.startsWith(verb) && rest.every(word => value.includes(word));
    const bar = page.getByRole("navigation", { name: "Choices" });
    const search = async () => {
      const values = await bar.locator("button[value]").evaluateAll(all => all.map(it => it.value));
      if (values.some(fits)) return reply(page, () => bar.locator("button[value]").nth(values.findIndex(fits)).tap());
      const names = await bar.locator(".opener").allTextContents();
      const isLikely = name => ["Carrying", "Around"].includes(name) || verb === "buy" || name.toLowerCase().includes(rest.at(-1));
      for (const name of names.filter(isLikely)) {
        await bar.locator(".opener").nth(names.indexOf(name)).tap();
        if ((await search()) !== undefined) return "";
        await bar.locator(".back").tap();
      }
    };
    return (await search()) !== undefined;
  }

  test("the flagship's ordinary moves and fights need no typing", async ({ page }) => {
    test.slow();
    await open(page, `${release(SEA)}#seed=${WIN.seed}`);
    await expect(commandBox(page)).not.toBeFocused();
    const typed = [];
    for (const command of WIN.commands) {
      if (ORDINARY.test(command) && (await tap(page, command))) continue;
      typed.push(command);
      await play(page, command);
      await commandBox(page).blur();
    }
    await expect(lastReply(page)).toContainText("The game is over.");
    await expect(lastReply(page)).not.toContainText("dead");
    expect(typed.filter(command => ORDINARY.test(command))).toEqual([]);
  });

  test("nothing is wider than the screen, and the keyboard leaves the story and the box in view", async ({ page }) => {
    await open(page, `${release(join(EXAMPLES, "duel"))}#seed=1`);
    await play(page, "help", "map", "attack");
    await expectAccessible(page);
    await page.setViewportSize({ width: 375, height: 330 });
    await play(page, "wait");
    await expect(commandBox(page)).toBeInViewport({ ratio: 1 });
    await expect(lastReply(page).locator(".command")).toBeInViewport();
    const overflow = await page.evaluate(() => [document.documentElement, document.querySelector(".scroller")].map(it => it.scrollWidth - it.clientWidth));
    expect(overflow).toEqual([0, 0]);
  });

  test("long text starts at its top, and More reads on", async ({ page }) => {
    await open(page, release(SEA));
    await expect(log(page).getByRole("heading", { name: "The Overdue Sea" })).toBeInViewport();
    await play(page, "help");
    await expect(lastReply(page).locator(".command")).toBeInViewport();
    await expect(lastReply(page).locator("p").last()).not.toBeInViewport();
    while (await button(page, /^More/).isVisible()) await button(page, /^More/).tap({ timeout: 2000 }).catch(() => {});
    await expect(lastReply(page).locator("p").last()).toBeInViewport();
  });
});

const YARD = `format = 2
[room.yard]
picture = "yard.png"
exits = { north = "shed" }
[room.shed]
exits = { south = "yard", east = "attic" }
[room.attic]
[item.red_box]
location = "yard"
picture = "box.png"
[item.blue_box]
location = "yard"
`;
const yard = (more = {}) => adventure({ "adventure.toml": YARD, "yard.png": PNG, "box.png": PNG, ...more });

test("a question's choices are buttons", async ({ page }) => {
  const script = `command("pray", function() ask("To whom?", "prayed", { "The sea", "The sky" }) end)
    on("prayed", function(e) say("You chose " .. e.choice) end)`;
  await open(page, release(yard({ "main.lua": script })));
  await play(page, "get box");
  expect(await reply(page, () => button(page, "Blue box").click())).toContain("blue box");
  await play(page, "pray");
  expect(await reply(page, () => button(page, "The sky").click())).toContain("You chose 2");
});

test("an author can turn the buttons off", async ({ page }) => {
  await open(page, release(yard({ "adventure.toml": YARD.replace("\n", "\nbuttons = false\n") })));
  await expect(page.getByRole("navigation")).toHaveCount(0);
});

test("pictures come with descriptions, and the map has only the rooms visited", async ({ page }) => {
  await open(page, release(yard({ "style.css": ".entry h2 { color: rgb(1, 2, 3) }" })));
  await expect(page.getByAltText("Picture: yard")).toHaveJSProperty("naturalWidth", 1);
  await expect(log(page).getByRole("heading").first()).toHaveCSS("color", "rgb(1, 2, 3)");
  await play(page, "x red box");
  await expect(lastReply(page).getByAltText("Picture: red box")).toBeAttached();
  await play(page, "n");
  await expect(page.getByRole("region", { name: "Rooms visited" }).getByRole("listitem")).toHaveText([
    "yard: north to shed",
    "shed (you are here): south to yard, east to somewhere new",
  ]);
});

test("a fight shows places, health and reach", async ({ page }) => {
  const tables = `format = 2
    player = { weapon = "bow", position = 2, hardiness = 30 }
    room.field = { length = 19 }
    weapon.bow = { type = "bow", damage = "1d2", location = "player", min_range = 3, optimal_min = 5, optimal_max = 8, max_range = 12 }
    monster.troll = { location = "field", position = 17, hardiness = 40, agility = 5, friendliness = "enemy" }`;
  await open(page, release(adventure({ "adventure.toml": tables })));
  const fight = page.getByRole("region", { name: "Fight" });
  await expect(fight.getByRole("listitem")).toHaveText([/you\s+30\/30 · bow.*reach 3–12/, /troll\s+unhurt · 15 away/]);
  // Twenty positions take 5% each, and a marker is in the middle of its own.
  const style = (selector, name) => fight.locator(selector).evaluateAll((all, name) => all.map(it => it.style[name]), name);
  expect(await style(".marker", "left")).toEqual(["12.5%", "87.5%"]);
  expect([await style(".optimal", "left"), await style(".optimal", "width")]).toEqual([["35%"], ["20%"]]);
});

test("the keyboard has history, completion and every button", async ({ page }) => {
  await open(page, release(yard()));
  await expect(commandBox(page)).toBeFocused();
  for (const start of ["exami", "re"]) {
    await page.keyboard.type(start);
    await page.keyboard.press("Tab");
  }
  await expect(commandBox(page)).toHaveValue("examine red ");
  await reply(page, () => page.keyboard.press("Enter"));
  await play(page, "wait");
  for (const [key, line] of [["ArrowUp", "wait"], ["ArrowUp", "examine red "], ["ArrowDown", "wait"], ["ArrowDown", ""]]) {
    await page.keyboard.press(key);
    await expect(commandBox(page)).toHaveValue(line);
  }
  while (!(await button(page, "red box").evaluate(it => it === document.activeElement))) await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(button(page, "Examine")).toBeFocused();
  await page.keyboard.press("Tab");
  expect(await reply(page, () => page.keyboard.press("Enter"))).toContain("red box");
  await page.keyboard.type("i");
  await expect(commandBox(page)).toHaveValue("i");
});

test("a reply is added to the log once, and nothing else there changes", async ({ page }) => {
  await open(page, release(yard()));
  await log(page).evaluate(log => {
    window.changes = [];
    const note = records => window.changes.push(...records.map(it => [it.target === log, it.addedNodes.length, it.removedNodes.length]));
    new MutationObserver(note).observe(log, { childList: true, subtree: true, characterData: true, attributes: true });
  });
  await play(page, "wait", "n");
  expect(await page.evaluate(() => window.changes)).toEqual([[true, 1, 0], [true, 1, 0]]);
  await expect(page.locator("[aria-live], [role=alert], [role=status], [role=log]")).toHaveCount(1);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page, `${release(SEA)}#seed=${WIN.seed}`);
    await expectAccessible(page);
    await play(page, "save one", ...WIN.commands.slice(0, 21));
    await expect(page.getByRole("region", { name: "Fight" })).toBeVisible();
    await button(page, "Carrying").click();
    await expectAccessible(page);
    await button(page, "Menu").click();
    await expectAccessible(page);
    await page.reload();
    await expect(button(page, "Continue")).toBeVisible();
    await expectAccessible(page);
  });
}

test("the theme and the size of text are kept", async ({ page }) => {
  await open(page, release(yard()));
  const look = () => lastReply(page).evaluate(it => [parseFloat(getComputedStyle(it).fontSize), getComputedStyle(it).color]);
  const [size, colour] = await look();
  await button(page, "Menu").click();
  await button(page, "Larger text").click();
  await page.getByLabel("Theme").selectOption("Dark");
  await page.reload();
  await expect(commandBox(page)).toBeVisible();
  expect((await look())[0]).toBeCloseTo(1.15 * size);
  expect((await look())[1]).not.toBe(colour);
});

test("the title and intro are there without any script", async ({ browser }) => {
  const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await page.goto(release(SEA));
  await expect(page.locator("main")).toContainText("Forty days ago the tide went out");
});
