// Bundles the front end into web/built.

import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const WEB = join(import.meta.dirname, "..");
const CURRENT_BROWSERS = ["chrome99", "firefox113", "safari16.4"];

/** @param {Record<string, string>} entryPoints @param {string[]} target */
function bundle(entryPoints, target) {
  const options = { absWorkingDir: WEB, bundle: true, minify: true, outdir: "built", write: false };
  for (const file of buildSync({ ...options, entryPoints, target }).outputFiles ?? []) {
    writeFileSync(join(WEB, "built", `${basename(file.path)}.gz`), gzipSync(file.contents, { level: 9 }));
  }
}

bundle({ player: "src/player/main.tsx", worker: "src/player/worker.ts", studio: "src/studio/main.tsx" }, CURRENT_BROWSERS);
// This one has to run in the browsers that it turns away.
bundle({ support: "src/player/support.ts" }, ["es2015"]);
