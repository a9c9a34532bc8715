// The engine in a browser plays as the native one does.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "@playwright/test";
import { adventure, EXAMPLES, lastReply, open, play, release, ROOT, scratch, varn } from "./support.js";

const filesIn = folder => readdirSync(folder, { recursive: true }).filter(path => statSync(join(folder, path)).isFile() && !path.startsWith("saves"));

/** Replays a transcript in the page's own worker, and gives what differed or failed. */
function replay(page, folder, path) {
  const files = Object.fromEntries(filesIn(folder).map(file => [file.replaceAll(sep, "/"), [...readFileSync(join(folder, file))]]));
  return page.evaluate(
    ([path, pack]) =>
      new Promise(resolve => {
        const text = id => document.getElementById(id).textContent;
        const worker = new Worker(URL.createObjectURL(new Blob([text("varn-worker")])));
        worker.onmessage = ({ data }) => (worker.terminate(), resolve(data.failure ?? JSON.parse(data.answer)));
        worker.postMessage({ request: { ask: "replay", path }, files: { engine: text("varn-engine"), pack } });
      }),
    [path, Buffer.from(JSON.stringify(files)).toString("base64")],
  );
}

const folders = parent => readdirSync(parent, { recursive: true }).filter(path => path.endsWith("adventure.toml")).map(path => join(parent, path, ".."));
const FROZEN = folders(join(ROOT, "engine/tests/fixtures")).filter(folder => folder.includes("format-"));

for (const [name, all] of [["example", folders(EXAMPLES)], ["frozen sample", FROZEN]]) {
  test(`every ${name}'s transcripts pass`, async ({ page }) => {
    await open(page, release(adventure({ "adventure.toml": "[room.yard]" })));
    const transcripts = all.flatMap(folder => filesIn(folder).filter(path => /^tests.*\.transcript$/.test(path)).map(path => [folder, path]));
    expect(transcripts.length).toBeGreaterThan(5);
    for (const [folder, path] of transcripts) expect(await replay(page, folder, path), join(folder, path)).toEqual([]);
  });
}

test("a transcript that is wrong does not pass", async ({ page }) => {
  const folder = adventure({ "adventure.toml": "[room.yard]", "tests/a.transcript": "format 1\nseed 1\n...\n> wait\nYou dance.\n" });
  await open(page, release(folder));
  expect(await replay(page, folder, "tests/a.transcript")).toEqual(["4: You wait."]);
});

const SUMS = `
local function digest(f)
  local sum = 0
  for i = 1, 3000 do sum = sum * 31 + string.unpack("i8", string.pack("d", f(i / 7))) end
  return sum
end
command("sums", function()
  for _, f in ipairs { math.sin, math.cos, math.tan, math.log, math.sqrt, math.atan } do say(tostring(digest(f))) end
  say(tostring(digest(function(x) return math.exp(x / 100) end)))
  say(tostring(digest(function(x) return x ^ 1.37 + math.log(x, 3) end)))
  say(tostring(digest(function(x) return math.asin(x / 500) + math.acos(x / 500) end)))
  say(("%d %d %d"):format(string.packsize "T", string.packsize "l", #string.pack("s", "a")))
  say(tostring(("abc"):find("b", (1 << 32) + 1)) .. tostring(math.floor) .. math.maxinteger .. math.random(1 << 50))
end)`;

test("scripts get the same numbers as in a terminal, from the largest seed", async ({ page }) => {
  const folder = adventure({ "adventure.toml": "[room.yard]", "main.lua": SUMS });
  const seed = "18446744073709551615";
  await open(page, `${release(folder)}#seed=${seed}`);
  const native = varn(["play", folder, "--seed", seed, "--saves", scratch()], "sums\n").stdout.split("> sums\n")[1].trim();
  expect(native).toContain("8 8 9");
  expect(await play(page, "sums")).toBe(native);
});

const RUNAWAYS = [
  "while true do end",
  "while true do pcall(function() while true do end end) end",
  "local function f() return 1 + f() end f()",
  "local function f() return tostring(setmetatable({}, { __tostring = f })) end f()",
  "local function f() return coroutine.wrap(f)() end f()",
  "local function f(s) return (s:gsub('.', f)) end f 'a'",
  "local s = 'x' while true do s = s .. s end",
  "local found = ('a'):rep(40):find(('a*'):rep(40) .. 'b')",
  "while true do say 'again' end",
];

test("a runaway script ends in a message, and play goes on", async ({ page }) => {
  const script = RUNAWAYS.map((code, place) => `command("trial${place}", function() ${code} end)`).join("\n");
  await open(page, release(adventure({ "adventure.toml": "format = 2\n[room.yard]", "main.lua": script })));
  for (const place of RUNAWAYS.keys()) {
    expect(await play(page, `trial${place}`), RUNAWAYS[place]).toContain(`A script failed at main.lua:${place + 1}`);
    expect(await play(page, "wait")).toMatch(/wait|time/i);
  }
});

test("if the engine itself stops, the game goes on from the turn before", async ({ page }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message.request.line === "crash" ? { request: { ask: "no such request" } } : message);
    };
  });
  await open(page, release(adventure({ "adventure.toml": "[room.yard]\n[item.lamp]\nlocation = 'yard'" })));
  await play(page, "get lamp", "crash");
  await expect(lastReply(page)).toContainText('Restored "recovered"');
  expect(await play(page, "i")).toContain("lamp");
});
