// An adventure is only text to its page.

import { expect, test } from "@playwright/test";
import { adventure, button, commandBox, host, htmlOf, log, open, play, release } from "./support.js";

const MARKUP = `</script></title><!--<script>window.ran=1</script><img src=x onerror="window.ran=1">"&amp;`;

test("markup in any text or name stays text", async ({ page }) => {
  const text = `'${MARKUP}'`;
  const tables = `title = ${text}\nauthor = ${text}\nheadline = ${text}\nblurb = ${text}\nintro = [${text}]
    room.yard = { name = ${text}, description = ${text}, exits = { ${text} = "yard" } }
    monster.rat = { name = ${text}, location = "yard", hardiness = 9, agility = 9, friendliness = "enemy" }`;
  await open(page, release(adventure({ "adventure.toml": tables, "style.css": `/* </style>${MARKUP} */ p { --x: "</style>" }` })));
  await play(page, MARKUP, "wait");
  await button(page, "Menu").click();
  await expect(page).toHaveTitle(MARKUP);
  await expect(page.locator('meta[property="og:description"]')).toHaveAttribute("content", MARKUP);
  for (const place of [log(page), page.locator(".status"), page.locator(".fight"), page.locator("dialog")]) await expect(place).toContainText(MARKUP);
  expect(await page.evaluate(() => [window.ran, document.images.length])).toEqual([undefined, 0]);
});

test("a style sheet fetches nothing, and the policy would stop one that did", async ({ page }) => {
  const pages = {};
  const { address, asked } = await host(pages);
  const style = `@import "${address}/a.css"; @font-face { font-family: x; src: url("${address}/b.woff2") }
    body { font-family: x; background: u\\72l(${address}/c.png); color: rgb(1, 2, 3) } p { background: image-set("/d.png" 1x) }`;
  pages["/"] = htmlOf(release(adventure({ "adventure.toml": "[room.yard]", "style.css": style })));
  expect(pages["/"]).not.toContain(address);
  await open(page, address);
  await expect(page.locator("body")).toHaveCSS("color", "rgb(1, 2, 3)");
  const blocked = await page.evaluate(
    () =>
      new Promise(resolve => {
        const directives = [];
        addEventListener("securitypolicyviolation", event => directives.push(event.effectiveDirective) === 3 && resolve(directives.sort()));
        document.body.style.backgroundImage = "url(/e.png)";
        document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = 1" }));
        fetch("/f").catch(() => {});
      }),
  );
  expect(blocked).toEqual(["connect-src", "img-src", "script-src-elem"]);
  expect(asked).toEqual(["/"]);
});

test("a browser that is too old is told so", async ({ page }) => {
  await page.addInitScript(() => delete window.DecompressionStream);
  await page.goto(release(adventure({ "adventure.toml": "[room.yard]" })));
  await expect(page.getByRole("alert")).toContainText("too old");
  await expect(commandBox(page)).toHaveCount(0);
});
