// Prints the notices that go with the code in a released page: each library, its licence and its holders.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-emscripten";

/** @param {string[]} args */
const cargo = (...args) => execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 1 << 26 });

/** @param {string} folder */
function licenceTexts(folder) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(it => it.isFile() && /^(licen[cs]e|copy)/i.test(it.name));
  return files.map(file => readFileSync(join(folder, file.name), "utf8").replaceAll("\r", ""));
}

/** @param {string} name @param {string} licence @param {string} folder */
function notice(name, licence, folder) {
  const holders = licenceTexts(folder).flatMap(text => text.match(/^Copyright (\(c\)|©|\d).*/gim) ?? []);
  return [`${name} (${licence})`, ...new Set(holders)].join("\n  ");
}

const tree = cargo("tree", "-p", "varn-runtime", "--target", TARGET, "-e", "normal,no-proc-macro", "--prefix", "none");
const used = new Set(tree.split("\n").map(line => line.split(" ").slice(0, 2).join(" ")));
/** @type {{ name: string, version: string, license: string, source: string | null, manifest_path: string }[]} */
const packages = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", TARGET)).packages;
const crates = packages.filter(it => it.source && used.has(`${it.name} v${it.version}`));

// Of a choice of licences, MIT is taken. For the others, the first library's own text stands for all.
const others = new Map();
for (const it of crates.filter(it => !/^MIT( OR|\/|$)|(OR |\/)MIT( OR|$)/.test(it.license))) {
  const short = licenceTexts(dirname(it.manifest_path)).filter(text => text.length < 3000);
  if (!others.has(it.license)) others.set(it.license, `${it.name}:\n\n${short.join("\n") || `See https://crates.io/crates/${it.name} for its licence and source.`}`);
}

console.log([
  `Varn, and the libraries below that offer it, are under this licence:\n\n${readFileSync("LICENSE", "utf8")}`,
  "Lua (MIT)\n  Copyright (C) 1994-2025 Lua.org, PUC-Rio",
  "Emscripten, musl and Rust's standard library (MIT)\n  Copyright (c) their authors",
  ...["preact", "@preact/signals"].map(name => notice(name, "MIT", `web/node_modules/${name}`)),
  ...crates.map(it => notice(it.name, it.license, dirname(it.manifest_path))),
  ...[...others.values()].map(text => `\n${text}`),
  `\nThe list of common words is from SCOWL:\n\n${readFileSync("engine/src/parser/common_words.LICENSE", "utf8")}`,
].join("\n"));
