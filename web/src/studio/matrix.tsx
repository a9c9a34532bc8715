// Each weapon against each monster.

import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Matrix } from "../generated/studio";
import { act, study } from "./connection";
import { Code, Empty, percent, Progress } from "./widgets";

/** A browser is slow with more. */
const MOST_CELLS = 20_000;

const weapons = signal("");
const monsters = signal("");

export function MatrixView() {
  const { matrix, work, failure, curve } = study.value ?? {};
  const run = () => act({ ask: "matrix", weapons: weapons.value, monsters: monsters.value });
  const table = useMemo(() => matrix && <Cells matrix={matrix} />, [matrix]);
  const box = (label: string, text: typeof weapons, example: string) => (
    <label>
      {label}{" "}
      <input type="text" size={16} placeholder={`All, or ${example}`} value={text.value} onInput={event => (text.value = event.currentTarget.value)} onKeyDown={event => event.key === "Enter" && run()} />
    </label>
  );
  return (
    <div class="panel fills">
      <div class="row">
        {box("Weapons", weapons, "type=bow")}
        {box("Monsters", monsters, "rat,orc")}
        <button class="primary" onClick={run}>Run</button>
        {work && !curve && <Progress work={work} label="Filling the matrix" onStop={() => act({ ask: "stop_study" })} />}
      </div>
      {failure && !curve && <p class="bad" role="alert"><Code text={failure} /></p>}
      {matrix?.is_stale && <p class="caution">The files have changed since. Run it again.</p>}
      {table ?? <Empty title="Weapons against monsters">Run gives the player each weapon in turn against each monster, and shows how often they win. It finds weapons that are never worth having.</Empty>}
    </div>
  );
}

function Cells({ matrix: { weapons, monsters, cells } }: { matrix: Matrix }) {
  const shown = monsters.slice(0, Math.max(1, MOST_CELLS / weapons.length));
  return (
    <>
      <div class="grid-scroller" tabIndex={0} role="group" aria-label="Win rates">
        <table class="grid matrix">
          <thead>
            <tr>
              <th>monster</th>
              {weapons.map(weapon => <th>{weapon}</th>)}
            </tr>
          </thead>
          <tbody>
            {shown.map((monster, row) => (
              <tr>
                <th scope="row">{monster}</th>
                {cells[row]?.map(([rate, isBest]) => <td class="number" style={{ "--rate": rate }}>{isBest ? <b>★ {percent(rate)}</b> : percent(rate)}</td>)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="legend">
        ★ marks the best weapon against each monster. {shown.length < monsters.length && `These are the easiest ${shown.length} of ${monsters.length}.`}
      </p>
    </>
  );
}
