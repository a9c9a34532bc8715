// A fight as the room's line, with everyone's place and health and the reach of a weapon.

import type { ComponentChildren } from "preact";
import type { Floor, PageFrame, Reach } from "../generated/engine";

export interface Marker {
  id: string;
  name: string;
  /** What stands for it on the line. */
  sign: string;
  side: string;
  position: number;
  facing: number | null;
  /** From 0 to 1. */
  health: number;
  healthText: string;
}

/** A player is told how hurt a monster looks and not its numbers, so its bar has only these steps. */
const CONDITIONS = ["near_death", "badly_wounded", "wounded", "hurt", "scratched", "unhurt"];
const MOST_SHOWN = 8;
/** A longer room is shown only around the fight. */
const LONGEST_SHOWN_WHOLE = 60;

export function Fight({ frame: { scene, phrases } }: { frame: PageFrame }) {
  if (!scene.combatants.some(who => who.side === "enemy")) return null;
  const { player, floor } = scene;
  const distance = (position: number) => Math.abs(position - player.position);
  const others = scene.combatants.map((who, place) => ({
    id: who.id,
    name: who.noun.count > 1 ? `${who.noun.count} ${who.noun.words}` : who.noun.words,
    sign: String(place + 1),
    side: who.side,
    position: who.position,
    facing: who.facing ?? null,
    health: (CONDITIONS.indexOf(who.condition) + 1) / CONDITIONS.length,
    healthText: phrases[who.condition] ?? "",
  }));
  const nearest = new Set([...others].sort((a, b) => distance(a.position) - distance(b.position)).slice(0, MOST_SHOWN));
  const shown = others.filter(who => nearest.has(who));
  const you: Marker = {
    id: "player",
    name: "you",
    sign: "@",
    side: "player",
    position: player.position,
    facing: player.facing ?? null,
    health: player.health / player.hardiness,
    healthText: `${player.health}/${player.hardiness}`,
  };
  const weapon = scene.inventory.find(item => item.readied);
  return (
    <section class="fight" aria-label="Fight">
      {floor && <RoomLine floor={floor} markers={[you, ...shown]} from={player.position} reach={player.reach ?? null} />}
      <ul class="fighters">
        <Fighter marker={you}>
          {weapon?.name ?? "bare hands"}
          {weapon?.ammo != null && ` (${weapon.ammo} left)`}
          {player.reach && `, reach ${span(player.reach.min_range, player.reach.max_range)}`}
        </Fighter>
        {shown.map(who => (
          <Fighter key={who.id} marker={who}>{floor && `${distance(who.position)} away`}</Fighter>
        ))}
        {others.length > shown.length && <li>and {others.length - shown.length} more</li>}
      </ul>
    </section>
  );
}

export const span = (from: number, to: number) => (from === to ? String(from) : `${from}–${to}`);

function Fighter({ marker, children }: { marker: Marker; children: ComponentChildren }) {
  return (
    <li>
      <Sign marker={marker} /> <b>{marker.name}</b> <HealthBar share={marker.health} /> {marker.healthText}
      {children && <span class="detail"> · {children}</span>}
    </li>
  );
}

export function Sign({ marker }: { marker: Marker }) {
  return <span class={`sign ${marker.side}`} aria-hidden="true">{marker.sign}</span>;
}

export function HealthBar({ share }: { share: number }) {
  return (
    <span class={share <= 0.34 ? "health low" : "health"} aria-hidden="true">
      <span style={{ width: `${100 * Math.min(Math.max(share, 0), 1)}%` }} />
    </span>
  );
}

interface LineProps {
  floor: Floor;
  markers: Marker[];
  /** The position of whoever has the reach. */
  from: number;
  reach: Reach | null;
}

/** The lists beside it say the same in words, so a screen reader skips it. */
export function RoomLine({ floor, markers, from, reach }: LineProps) {
  const [start, end] = stretchShown(floor.length, markers.map(marker => marker.position));
  // Each position has a cell, so that a band of one varn has a width.
  const percent = (position: number) => (100 * (position - start + 0.5)) / (end - start + 1);
  const stretch = (first: number, last: number, style: string) => {
    const [left, right] = [percent(Math.max(first, start) - 0.5), percent(Math.min(last, end) + 0.5)];
    return right > left && <span class={style} style={{ left: `${left}%`, width: `${right - left}%` }} />;
  };
  const band = (near: number, far: number, style: string) =>
    near === 0
      ? stretch(from - far, from + far, style)
      : [stretch(from - far, from - near, style), stretch(from + near, from + far, style)];
  const rows = rowsFor(markers.map(marker => percent(marker.position)));
  return (
    <div class="room-line" aria-hidden="true">
      <span class="end">{start}</span>
      <div class="track" style={{ "--rows": Math.max(...rows) + 1 }}>
        {reach && band(reach.min_range, reach.max_range, "band")}
        {reach && band(reach.optimal_min, reach.optimal_max, "band optimal")}
        {floor.side_walls.map(wall => [
          wall.left && stretch(wall.from, wall.to, "wall left"),
          wall.right && stretch(wall.from, wall.to, "wall right"),
        ])}
        {floor.end_walls && start === 0 && <span class="end-wall first" />}
        {floor.end_walls && end === floor.length && <span class="end-wall last" />}
        {markers.map((marker, place) => (
          <span
            key={marker.id}
            class={`marker ${marker.facing === null ? "" : marker.facing > 0 ? "faces-end" : "faces-start"}`}
            style={{ left: `${percent(marker.position)}%`, "--row": rows[place] }}
          >
            <Sign marker={marker} />
          </span>
        ))}
      </div>
      <span class="end">{end}</span>
    </div>
  );
}

/** Its ends are round numbers, so that it does not shift with every step. */
function stretchShown(length: number, positions: number[]): [number, number] {
  if (length <= LONGEST_SHOWN_WHOLE) return [0, length];
  const step = LONGEST_SHOWN_WHOLE / 3;
  const start = step * Math.floor(Math.min(...positions) / step - 0.25);
  const end = step * Math.ceil(Math.max(...positions) / step + 0.25);
  return [Math.max(start, 0), Math.min(end, length)];
}

/** For each marker, the lowest row in which it covers no other. Past the last row, they overlap. */
function rowsFor(percents: number[]): number[] {
  const [WIDTH, MOST_ROWS] = [6, 4];
  const rows: number[] = [];
  for (const percent of percents) {
    const taken = rows.filter((_, other) => Math.abs((percents[other] ?? 0) - percent) < WIDTH);
    let row = 0;
    while (row < MOST_ROWS - 1 && taken.includes(row)) row++;
    rows.push(row);
  }
  return rows;
}
