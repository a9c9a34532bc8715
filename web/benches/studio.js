// Measures the studio on the flagship, or on a copy of the folder that is named: a save, a command and dragging the map.
//
//     VARN=target/release/varn node web/benches/studio.js [FOLDER]

import { cpSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { openTab, startStudio } from "../tests/studio-support.js";
import { EXAMPLES, play, scratch, varn } from "../tests/support.js";
import { median, summary, timeCommands } from "./timing.js";

const RUNS = 21;

const folder = join(scratch(), "game");
cpSync(process.argv[2] ?? join(EXAMPLES, "overdue-sea"), folder, { recursive: true, filter: path => !path.endsWith("/saves") });
const studio = await startStudio(folder);
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const saveDummy = hardiness => studio.write("data/a_dummy.toml", `[monster.a_dummy]\nhardiness = ${hardiness}\nagility = 1\nnatural_damage = "1d1"\narmor = 99\n`);

/** The milliseconds from a save until `selector` has been painted with the new value. */
async function timeSave(selector, hardiness) {
  await page.waitForTimeout(700);
  await page.evaluate(
    ([selector, hardiness]) => {
      window.painted = new Promise(resolve => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector(selector)?.textContent.includes(hardiness)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(document, { childList: true, subtree: true, characterData: true });
      });
    },
    [selector, hardiness],
  );
  const start = Date.now();
  saveDummy(hardiness);
  return (await page.evaluate(() => window.painted)) - start;
}

const checks = Array.from({ length: 5 }, () => {
  const start = performance.now();
  varn(["check", folder]);
  return performance.now() - start;
});
console.log(`varn check: ${summary(checks)}`);
await page.goto(studio.address);
await page.locator(".entry").waitFor();
console.log(`A command, to its painted reply: ${summary(await timeCommands(page, Array(100).fill("look")))}`);

saveDummy(700);
await page.getByRole("log").getByText("a_dummy").first().waitFor();
await play(page, "/lua world.a_dummy.location = player.location");
console.log(`The same in a fight: ${summary(await timeCommands(page, Array(RUNS).fill("look"), 100))}`);
let hardiness = 700;
for (const [panel, selector] of [["Fight", "[aria-label=Fighters]"], ["Tables", "[data-id=a_dummy]"]]) {
  await openTab(page, panel);
  const times = [];
  while (times.length < RUNS) times.push(await timeSave(selector, ++hardiness));
  console.log(`A save, to the painted ${panel} panel: ${summary(times)}; ${(median(times) / median(checks)).toFixed(1)} runs of varn check`);
}

await play(page, "/lua world.a_dummy.location = nil");
await openTab(page, "Map");
await page.getByRole("button", { name: "All", exact: true }).click();
const frames = await page.evaluate(async () => {
  const times = [];
  for (let last = performance.now(); times.length < 120; last = performance.now()) {
    document.querySelector(".map svg").dispatchEvent(new KeyboardEvent("keydown", { key: times.length % 8 < 4 ? "ArrowLeft" : "ArrowRight" }));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - last);
  }
  return times;
});
console.log(`A frame while the whole map of ${await page.locator("[data-room]").count()} rooms moves: ${summary(frames)}`);
await Promise.all([browser.close(), studio.stop()]);
