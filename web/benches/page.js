// Measures the flagship's released page: its size, its start, and a command late in a long game.
//
//     VARN=target/release/varn node web/benches/page.js

import { statSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { EXAMPLES, release } from "../tests/support.js";
import { summary, timeCommands } from "./timing.js";

const STARTS = 7;
const [EARLIER, MEASURED] = [2000, 200];
const STROLL = ["e", "x sampler", "talk to tubb", "w", "look", "w", "i", "e", "s", "n"];

const address = release(join(EXAMPLES, "overdue-sea"));
console.log(`The page: ${(statSync(new URL(address)).size / 1e6).toFixed(2)} MB`);

async function withNewBrowser(work) {
  const browser = await chromium.launch(config.use.launchOptions);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  // A browser that has only just been started is still busy with itself.
  await page.waitForTimeout(1500);
  await page.addInitScript(() => {
    window.prompted = new Promise(resolve => {
      const observer = new MutationObserver(() => document.querySelector(".status .room") && (observer.disconnect(), resolve(performance.now())));
      observer.observe(document, { childList: true, subtree: true });
    });
  });
  await page.goto(`${address}#seed=1`);
  return work(page).finally(() => browser.close());
}

const starts = [];
for (let run = 0; run < STARTS; run++) {
  const times = async () => [await window.prompted, performance.getEntriesByName("first-contentful-paint")[0]?.startTime];
  starts.push(await withNewBrowser(page => page.evaluate(times)));
}
console.log(`To the title and intro: ${summary(starts.map(([, painted]) => painted))}`);
console.log(`To the first prompt: ${summary(starts.map(([prompted]) => prompted))}`);

await withNewBrowser(async page => {
  await page.evaluate(() => window.prompted);
  const commands = count => Array.from({ length: count }, (_, place) => STROLL[place % STROLL.length]);
  const early = await timeCommands(page, commands(MEASURED));
  await timeCommands(page, commands(EARLIER - MEASURED), 0);
  const late = await timeCommands(page, commands(MEASURED));
  console.log(`A command, to painted text: ${summary(early)} at first; ${summary(late)} after ${EARLIER} commands`);
});
