// Errors and warnings, each with its line of source and its repair.

import type { Located } from "../generated/engine";
import { files } from "./connection";
import { Code, counted, Empty } from "./widgets";

export function Problem({ diagnostic, source: [before, marked, after] }: Located) {
  const { file, line, sheet, cell, severity, code, message, help } = diagnostic;
  return (
    <li class={`problem ${severity}`}>
      <p>
        <b>{severity === "error" ? "Error" : "Warning"}:</b> <Code text={message} /> <span class="faint">[{code}]</span>
      </p>
      <p class="faint">{sheet ? `${file}, ${sheet}!${cell}` : `${file}:${line}`}</p>
      {before + marked + after !== "" && <pre>{before}<mark>{marked}</mark>{after}</pre>}
      <p><Code text={help} /></p>
    </li>
  );
}

export function ProblemsPanel() {
  const { problems = [], errors = 0, warnings = 0 } = files.value ?? {};
  if (problems.length === 0) {
    return <Empty title="No problems">Each time you save, mistakes in your files are listed here, with the line and the repair.</Empty>;
  }
  return (
    <div class="panel">
      <h2>{counted(errors, "error")}, {counted(warnings, "warning")}</h2>
      <ul class="plain">{problems.map(problem => <Problem {...problem} />)}</ul>
      {errors + warnings > problems.length && <p><code>varn check --format short</code> lists the rest.</p>}
    </div>
  );
}

/** It stays in view, whichever panel is open. */
export function BrokenFiles({ hasGame, onMore }: { hasGame: boolean; onMore: () => void }) {
  const { problems: [first] = [], errors = 0, is_broken } = files.value ?? {};
  if (!is_broken) return null;
  return (
    <div class="broken" role="alert">
      <p>
        <b>{counted(errors, "error")}.</b>{" "}
        {hasGame ? "The game goes on under the last good version." : "The game starts once you have mended and saved them."}{" "}
        {errors > 1 && <button onClick={onMore}>Show all</button>}
      </p>
      <ul class="plain">{first && <Problem {...first} />}</ul>
    </div>
  );
}
