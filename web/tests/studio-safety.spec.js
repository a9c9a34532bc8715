// Who the studio answers, what it writes, and what outlasts it.

import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { cave, openTab, status, test, tools, typeInCell } from "./studio-support.js";
import { adventure, button, log, play, scratch } from "./support.js";

/** The status and text of the answer. The path goes as it is written. */
function send(address, path, { headers, body } = {}) {
  const { hostname, port } = new URL(address);
  return new Promise((resolve, reject) => {
    const sent = request({ hostname, port, path, headers, method: body ? "POST" : "GET" }, async response => {
      resolve([response.statusCode, Buffer.concat(await response.toArray()).toString()]);
    });
    sent.on("error", reject).end(body && JSON.stringify(body));
  });
}

test("a request needs the secret, this host and this origin", async ({ studio }) => {
  const { address } = await studio();
  const { pathname, host, hostname, port } = new URL(address);
  expect(hostname).toBe("127.0.0.1");
  const body = { ask: "list_tests" };
  const statusOf = async (path, headers) => (await send(address, path, { headers, body }))[0];
  expect(await send(address, `${pathname}ask`, { body, headers: { Origin: `http://${host}` } })).toEqual([200, '["tests/win.transcript"]']);
  for (const path of ["/", "/ask", "//ask", `${pathname.slice(0, -2)}/ask`, `/${"0".repeat(32)}/ask`]) expect(await statusOf(path), path).toBe(403);
  for (const headers of [{ Host: `example.test:${port}` }, { Origin: "http://example.test" }, { Origin: "null" }, { Origin: "http://127.0.0.1:1" }]) {
    expect(await statusOf(`${pathname}ask`, headers), JSON.stringify(headers)).toBe(403);
  }
});

test("nothing outside the adventure is read or written", async ({ page, studio }) => {
  const [folder, outside] = [cave(), scratch()];
  const table = "[monster.rat]\nhardiness = 4\nagility = 9\n";
  writeFileSync(join(outside, "rats.toml"), table);
  writeFileSync(join(folder, "../private.svg"), "private");
  writeFileSync(join(folder, "data/rats.toml"), table);
  const { address } = await studio(folder);
  const { pathname } = new URL(address);
  for (const path of ["pictures/../private.svg", "pictures/..%2Fprivate.svg", "adventure.toml"]) expect((await send(address, pathname + path))[0]).toBe(404);
  const ask = async body => (await send(address, `${pathname}ask`, { body }))[0];
  expect(await ask({ ask: "keep", branch: 1, name: "../../escaped" })).toBe(400);
  expect(await ask({ ask: "open", name: "tests/../../private.svg", base64: null })).toBe(400);
  expect(await ask({ ask: "accept", path: "../private.svg", stamp: "" })).toBe(400);
  const { stamp } = JSON.parse((await send(address, `${pathname}ask`, { body: { ask: "sheet", kind: "monster", is_whole: false } }))[1]);
  rmSync(join(folder, "data/rats.toml"));
  symlinkSync(join(outside, "rats.toml"), join(folder, "data/rats.toml"));
  expect(await ask({ ask: "edit", edit: { id: "rat", field: "agility", text: "1", stamp } })).toBe(400);
  expect(readFileSync(join(outside, "rats.toml"), "utf8")).toBe(table);
  expect(readdirSync(join(folder, "..")).sort()).toEqual(["cave", "private.svg"]);
  await expect(page.getByRole("main")).toBeVisible();
});

test("an adventure's text stays text in every panel", async ({ page, studio }) => {
  const NAME = "<img src=x id=injected>";
  const files = await studio(adventure({
    "adventure.toml": `format = 2\ntitle = "${NAME}"\ncombat = "enhanced"\n[room.pit]\nname = "${NAME}"\n` +
      `[monster.rat]\nname = "${NAME}"\nhardiness = 40\nagility = 9\nlocation = "pit"\n`,
    "main.lua": `state["${NAME}"] = "${NAME}"\non("odds", function(e) e.modifiers["${NAME}"] = 1 end)`,
  }));
  await play(page, "wait", `* ${NAME}`);
  for (const name of ["Fight", "Tables", "Map", "Time"]) {
    await openTab(page, name);
    await expect(tools(page)).toContainText(NAME);
    await expect(page.locator("#injected")).toHaveCount(0);
  }
  await openTab(page, "Inspect");
  await button(page, /^state/).click();
  await expect(tools(page)).toContainText(NAME);
  files.write("main.lua", `error("${NAME}")`);
  await openTab(page, "Problems");
  await expect(tools(page).locator("pre").first()).toContainText(NAME);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("the game outlasts a reload, a second tab, a stop and a kill", async ({ page, context, studio }) => {
  const first = await studio();
  await play(page, "north", "approach");
  await openTab(page, "Tables");
  await typeInCell(page, "goblin", "agility", "18");
  await expect(log(page)).toContainText("Reloaded");
  await page.reload();
  await expect(log(page)).toContainText("approach");
  await expect(page.getByRole("grid")).toBeVisible();
  const other = await context.newPage();
  await other.goto(first.address);
  await expect(status(other)).toContainText("Long gallery");
  await play(other, "/lua state.rings = 7");
  await expect(log(page)).toContainText("state.rings = 7");
  const where = await play(page, "/lua player.position .. ' ' .. player.health");

  await first.stop("SIGINT");
  await expect(page.getByRole("alert")).toContainText("The studio has stopped");
  const second = await studio(first.folder, []);
  expect(await play(page, "/lua player.position .. ' ' .. player.health")).toBe(where);
  await play(page, "/goto den");
  await expect.poll(() => second.read("saves/studio.json")).toContain("/goto den");
  await second.stop("SIGKILL");
  await studio(first.folder, []);
  await expect(status(page)).toContainText("Goblin's den");
  expect(await play(page, "/lua state.rings")).toBe("7");
});

test("a damaged record of the last game is kept, and the author is told", async ({ page, studio }) => {
  const folder = cave();
  mkdirSync(join(folder, "saves"));
  writeFileSync(join(folder, "saves/studio.json"), "{");
  const files = await studio(folder);
  await expect(log(page)).toContainText("It is kept as saves/studio-1.json");
  expect(files.read("saves/studio-1.json")).toBe("{");
});
