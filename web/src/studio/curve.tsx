// The win rate over one number, with a handle to drag along it.

import { useEffect, useState } from "preact/hooks";
import type { Variable } from "../generated/engine";
import type { Curve, FightBalance } from "../generated/studio";
import { act, files, study, useAnswer } from "./connection";
import { UndoEdit } from "./tables-panel";
import { Code, margin, percent, Progress } from "./widgets";

const [WIDTH, HEIGHT] = [600, 200];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, WIDTH - 24, 10, HEIGHT - 24];

const nameOf = ({ id, field }: { id: string; field: string }) => `${id}.${field}`;
/** Dice in a range always have a bonus. */
const tidy = (value: string) => value.replace(/\+0$/, "");

export function Tuner({ row, title }: { row: FightBalance; title: string }) {
  const running = study.value?.curve?.request;
  const isOwn = running?.fight.name === row.fight.name && running.fight.is_route === row.fight.is_route;
  const [chosenName, choose] = useState(isOwn ? nameOf(running) : "");
  const [fighters, setFighters] = useState(row.fighters);
  // After a save, the row has no fighters until it has been simulated again.
  useEffect(() => void (row.fighters.length > 0 && setFighters(row.fighters)), [row.fighters.join()]);
  const variables = useAnswer({ ask: "variables", fighters }, files.value) ?? [];
  const chosen = variables.find(it => nameOf(it) === chosenName) ?? variables[0];
  const curve = isOwn && chosen && nameOf(running) === nameOf(chosen) ? study.value?.curve : null;
  const draw = (range: string) => chosen && act({ ask: "curve", curve: { fight: row.fight, id: chosen.id, field: chosen.field, range } });
  useEffect(() => void (chosen && !curve && draw(chosen.range)), [chosen && nameOf(chosen)]);
  if (!chosen) return null;
  const owners = [...new Set(variables.map(it => it.id))];
  return (
    <div class="tuner">
      <div class="row heading">
        <h3>{title}</h3>
        <label>
          Number{" "}
          <select value={nameOf(chosen)} onChange={event => choose(event.currentTarget.value)}>
            {owners.map(id => (
              <optgroup label={id}>
                {variables.filter(it => it.id === id).map(it => <option value={nameOf(it)}>{nameOf(it)} = {it.value}</option>)}
              </optgroup>
            ))}
          </select>
        </label>
        <label>
          Range <input key={curve?.request.range} type="text" size={11} defaultValue={curve?.request.range ?? chosen.range} onChange={event => draw(event.currentTarget.value)} />
        </label>
        {study.value && curve && <Progress work={study.value.work} label="Drawing the curve" onStop={() => act({ ask: "stop_study" })} />}
      </div>
      {curve && study.value?.failure && <p class="bad" role="alert"><Code text={study.value.failure} /></p>}
      {curve && curve.points.length > 1 && <Chart key={nameOf(chosen) + curve.request.range} curve={curve} variable={chosen} target={row.target} />}
    </div>
  );
}

function Chart({ curve: { points }, variable, target }: { curve: Curve; variable: Variable; target: [number, number] | null }) {
  const [dragged, setDragged] = useState<number | null>(null);
  const present = points.findIndex(([value]) => tidy(value) === variable.value);
  const distance = (value: string) => Math.abs(parseFloat(value) - parseFloat(variable.value));
  const nearest = points.reduce((best, [value], place) => (distance(value) < distance(points[best]?.[0] ?? "") ? place : best), 0);
  const place = dragged ?? (present < 0 ? nearest : present);
  const [value = "", rate] = points[place] ?? [];

  const x = (place: number) => LEFT + ((RIGHT - LEFT) * place) / (points.length - 1);
  const y = (share: number) => BOTTOM - (BOTTOM - TOP) * share;
  const known = points.flatMap(([, rate], place) => (rate ? [{ place, ...rate }] : []));
  const line = (of: "value" | "low" | "high") => known.map(point => `${x(point.place)},${y(point[of])}`);
  const drag = (event: PointerEvent) => {
    const svg = event.currentTarget as SVGSVGElement;
    if (event.type === "pointerdown") svg.setPointerCapture(event.pointerId);
    if (!svg.hasPointerCapture(event.pointerId)) return;
    const along = (new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse()).x - LEFT) / (RIGHT - LEFT);
    setDragged(Math.round((points.length - 1) * Math.min(Math.max(along, 0), 1)));
  };
  const edit = { id: variable.id, field: variable.field, text: tidy(value), stamp: files.value?.stamp ?? "" };
  const labelEvery = Math.ceil(points.length / (value.length > 3 ? 7 : 12));
  return (
    <>
      <svg class="curve" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`The win rate over ${nameOf(variable)}`} onPointerDown={drag} onPointerMove={drag}>
        {target && <rect class="target" x={LEFT} width={RIGHT - LEFT} y={y(target[1])} height={y(target[0]) - y(target[1])} />}
        {[0, 0.25, 0.5, 0.75, 1].map(share => [
          <line class="rule" x1={LEFT} x2={RIGHT} y1={y(share)} y2={y(share)} />,
          <text x={LEFT - 6} y={y(share) + 4} text-anchor="end">{percent(share)}</text>,
        ])}
        {points.map(([value], place) => place % labelEvery === 0 && <text x={x(place)} y={HEIGHT - 6} text-anchor="middle">{tidy(value)}</text>)}
        {present >= 0 && <line class="present" x1={x(present)} x2={x(present)} y1={TOP} y2={BOTTOM} />}
        <polygon class="interval" points={[...line("low"), ...line("high").reverse()].join(" ")} />
        <polyline points={line("value").join(" ")} />
        <line class="handle" x1={x(place)} x2={x(place)} y1={TOP} y2={BOTTOM} />
        {rate && <circle cx={x(place)} cy={y(rate.value)} r={7} />}
      </svg>
      <div class="row">
        <input
          type="range"
          aria-label={`Value of ${nameOf(variable)}`}
          aria-valuetext={`${tidy(value)}, which wins ${rate ? percent(rate.value) : "an unknown share"}`}
          max={points.length - 1}
          value={place}
          onInput={event => setDragged(event.currentTarget.valueAsNumber)}
        />
        <span class="reading">
          At <b>{tidy(value)}</b> the player wins <b>{rate ? percent(rate.value) : "…"}</b> {rate && <small>{margin(rate)}</small>}
        </span>
        <button class="primary" disabled={place === present} onClick={() => act({ ask: "edit", edit }, () => `${nameOf(variable)} is now ${edit.text}.`)}>
          Apply
        </button>
        <UndoEdit />
      </div>
    </>
  );
}
