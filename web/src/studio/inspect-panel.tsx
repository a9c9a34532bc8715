// The live fields of any record, the scripts' `state`, and a Lua prompt.

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { FieldView } from "../generated/engine";
import { Lines } from "../shared/log";
import { game, log, play, useAnswer } from "./connection";
import { Empty, withoutMarkup } from "./widgets";

/** No id has a space. */
const STATE = "the state";

const search = signal("");
const chosen = signal("player");
const onlyChanged = signal(false);

export function InspectPanel() {
  const found = useAnswer({ ask: "inspect", search: search.value, id: chosen.value }, game.value);
  if (!found) return <Empty title="Inspect">Once the game has started, this shows the live values of any record, and what play has changed.</Empty>;
  const isState = chosen.value === STATE;
  const entry = (id: string, label: string, kind: string, isChanged: boolean) => (
    <li key={id}>
      <button class="link" aria-pressed={id === chosen.value} onClick={() => (chosen.value = id)}>
        {label} <small>{kind}</small> {isChanged && <span class="changed-mark" role="img" aria-label="changed">●</span>}
      </button>
    </li>
  );
  return (
    <div class="panel fills">
      <div class="row">
        <input type="search" aria-label="Find a record" placeholder="Find a record" value={search.value} onInput={event => (search.value = event.currentTarget.value)} />
        <label>
          <input type="checkbox" checked={onlyChanged.value} onChange={() => (onlyChanged.value = !onlyChanged.value)} /> Only what play has changed{" "}
          <span class="changed-mark" aria-hidden="true">●</span>
        </label>
      </div>
      <div class="inspector">
        <ul class="plain" aria-label="Records">
          {entry(STATE, "state", "of scripts", found.state.some(field => field.was !== null))}
          {found.records.filter(it => it.is_changed || !onlyChanged.value).map(it => entry(it.id, it.id, it.kind, it.is_changed))}
          {found.left_out > 0 && <li class="faint">Search for the other {found.left_out}.</li>}
        </ul>
        <div tabIndex={0} role="group" aria-label="Fields">
          <h2>{isState ? "state" : chosen.value}</h2>
          <Fields fields={isState ? found.state : found.fields} isState={isState} />
        </div>
      </div>
      <LuaPrompt />
    </div>
  );
}

function Fields({ fields, isState }: { fields: FieldView[] | null; isState: boolean }) {
  const shown = fields?.filter(field => field.was !== null || !onlyChanged.value).sort((a, b) => Number(a.was === null) - Number(b.was === null));
  if (!shown) return <p class="faint">There is no such record now.</p>;
  if (shown.length === 0) return <p class="faint">{isState && !fields?.length ? "What your scripts keep in state appears here." : "Play has changed nothing here."}</p>;
  return (
    <table>
      <tbody>
        {shown.map(({ name, value, was, meaning }) => (
          <tr key={name} class={was === null ? "" : "chosen"}>
            <th scope="row" title={withoutMarkup(meaning)}>{name}</th>
            <td>{was === null ? value : <><b>{value}</b> <small>was {was}</small></>}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** It is `/lua`, so what it changes is part of the branch. */
function LuaPrompt() {
  const [asked, setAsked] = useState<string | null>(null);
  const answer = [...log.value.entries].reverse().find(entry => asked !== null && entry.command === asked);
  const onKeyDown = (event: KeyboardEvent) => {
    const input = event.currentTarget as HTMLInputElement;
    const line = `/lua ${input.value.trim()}`;
    if (event.key !== "Enter" || input.value.trim() === "") return;
    setAsked(line);
    play(line);
    input.select();
  };
  return (
    <div class="lua">
      <label class="row">
        Lua <input type="text" spellcheck={false} placeholder="player.health, or player.gold = 100" onKeyDown={onKeyDown} />
      </label>
      {answer && <div class="entry" tabIndex={0} role="group" aria-label="Lua's answer">{answer.lines.length > 0 ? <Lines lines={answer.lines} /> : <p class="note">Done.</p>}</div>}
    </div>
  );
}
