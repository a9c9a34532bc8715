// Every fight's win rate against its target, and the curve of one over a number.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { FightBalance, FightName } from "../generated/studio";
import { act, ask, balance, game } from "./connection";
import { Tuner } from "./curve";
import { MatrixView } from "./matrix";
import { Code, Empty, margin, percent, Progress, Tabs } from "./widgets";

const VIEWS = ["Fights and routes", "Weapons against monsters"] as const;

const view = signal<(typeof VIEWS)[number]>(VIEWS[0]);
const picked = signal<FightName | null>(null);

const labelOf = ({ name, is_route }: FightName) => (is_route ? `route ${name}` : name);

export function BalancePanel() {
  return (
    <Tabs label="Balance" names={VIEWS} chosen={view.value} onChoose={name => (view.value = name)}>
      {view.value === VIEWS[0] ? <Fights /> : <MatrixView />}
    </Tabs>
  );
}

function Fights() {
  useEffect(() => void ask({ ask: "watch_balance" }).catch(() => {}), []);
  const { fights = [], work } = balance.value ?? {};
  if (fights.length === 0 || !work) {
    return (
      <Empty title={work || !game.value ? "No fights yet" : "Looking for fights…"}>
        Each room with an enemy is fought thousands of times, and listed here with how often the player wins. Give a room
        a <code>win_rate = [0.6, 0.8]</code> to set it a target.
      </Empty>
    );
  }
  const chosen = fights.find(({ fight }) => picked.value && labelOf(fight) === labelOf(picked.value));
  const isStopped = !work.is_running && fights.some(it => !it.rate && it.cautions.length === 0);
  return (
    <div class="panel">
      <div class="row heading">
        <h2>How often the player wins</h2>
        <Progress work={work} label="Simulating every fight" onStop={() => act({ ask: "stop_balance" })} />
        {!work.is_running && (isStopped || work.done < work.total) && <button onClick={() => act({ ask: "watch_balance" })}>Go on</button>}
      </div>
      <div class={chosen ? "fights short" : "fights"} tabIndex={0} role="group" aria-label="Fights">
        <table>
          <thead>
            <tr>
              <th>Fight</th>
              <th class="number">Wins</th>
              <th>Against its target</th>
              <th>Since the last save</th>
            </tr>
          </thead>
          <tbody>{fights.map(row => <Row key={labelOf(row.fight)} row={row} isChosen={row === chosen} />)}</tbody>
        </table>
      </div>
      {chosen ? <Details key={labelOf(chosen.fight)} row={chosen} /> : <p class="faint">Pick a fight to see what each of its numbers does to it.</p>}
    </div>
  );
}

function Row({ row: { fight, rate, target, standing, before, cautions }, isChosen }: { row: FightBalance; isChosen: boolean }) {
  const stretch = (from: number, to: number) => ({ left: `${100 * from}%`, width: `${100 * (to - from)}%` });
  return (
    <tr class={isChosen ? "chosen" : ""}>
      <th scope="row">
        <button class="link" aria-pressed={isChosen} onClick={() => (picked.value = fight)}>{labelOf(fight)}</button>
      </th>
      <td class="number nowrap">{rate ? <><b>{percent(rate.value)}</b> <small>{margin(rate)}</small></> : cautions.length > 0 ? <span class="bad">failed</span> : "…"}</td>
      <td class="nowrap">
        <span class="gauge" aria-hidden="true">
          {target && <span class="target" style={stretch(...target)} />}
          {rate && <span class="needle" style={{ left: `${100 * rate.value}%` }} />}
        </span>{" "}
        {target ? <span class={standing === "on target" ? "good" : standing ? "bad" : ""}>{standing} ({Math.round(100 * target[0])}–{percent(target[1])})</span> : <span class="faint" title="Give its room a win_rate, such as win_rate = [0.6, 0.8]">no <code>win_rate</code></span>}
      </td>
      <td class="nowrap">{rate && before !== null && <b>{rate.value > before ? "▲ up" : "▼ down"} from {percent(before)}</b>}</td>
    </tr>
  );
}

function Details({ row }: { row: FightBalance }) {
  return (
    <>
      <Tuner row={row} title={labelOf(row.fight)} />
      {row.cautions.map(caution => <p class="caution"><Code text={caution} /></p>)}
      {row.legs.length > 0 && (
        <table aria-label="The route's fights">
          <thead>
            <tr>
              <th>After</th>
              <th class="number">Still going</th>
              <th class="number">With health</th>
            </tr>
          </thead>
          <tbody>
            {row.legs.map(({ room, win_rate, mean_health }) => (
              <tr>
                <th scope="row">{room}</th>
                <td class="number">{percent(win_rate)}</td>
                <td class="number">{mean_health?.toFixed(1)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
