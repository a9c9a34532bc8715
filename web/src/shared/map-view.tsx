// Rooms and exits, which can be dragged and zoomed.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Grid, GridExit, GridLink, GridRoom } from "../generated/engine";
import { usePanZoom, type Point } from "./pan-zoom";

interface Props {
  grid: Grid;
  /** The id of the player's room. */
  here: string;
  /** With this, a room can be clicked. */
  onRoom?: (id: string) => void;
}

const CELL: Point = [148, 100];
const BOX: Point = [112, 60];
const LINE_LENGTH = 16;
const LINE_HEIGHT = 15;
/** A sign for each side, so that colour is not the only way to tell. */
const SIGNS: Record<string, string> = { enemy: "▲", neutral: "●", friend: "♥" };

export function MapView({ grid, here, onRoom }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const view = usePanZoom(svg);
  const current = grid.rooms.find(room => room.id === here);
  const centre = current && centreOf(current);
  const far = (axis: 0 | 1) => CELL[axis] * (1 + Math.max(0, ...grid.rooms.map(room => room.cell[axis])));
  const size: Point = [far(0), far(1)];
  useLayoutEffect(() => centre && view.bringIntoView(centre, size), [centre?.[0], centre?.[1]]);

  const drawing = useMemo(
    () => (
      <>
        <g>{withoutDoubles(grid.links).map(link => <Link link={link} rooms={grid.rooms} />)}</g>
        <g>{grid.rooms.map(room => <Room key={room.id} room={room} />)}</g>
      </>
    ),
    [grid],
  );
  const onClick = (event: MouseEvent) => {
    const id = (event.target as Element).closest("[data-room]")?.getAttribute("data-room");
    if (id && !view.wasDragged()) onRoom?.(id);
  };
  return (
    <div class={onRoom ? "map clickable" : "map"}>
      <svg ref={svg} role="img" aria-label="Map. The arrow keys move it, and + and - zoom." tabIndex={0} onClick={onClick}>
        <g>
          {drawing}
          {centre && <rect class="here" {...boxAt(centre, 3)} rx={9} />}
        </g>
      </svg>
      <div class="map-tools">
        <button aria-label="Zoom in" onClick={() => view.zoomBy(1.3)}>+</button>
        <button aria-label="Zoom out" onClick={() => view.zoomBy(1 / 1.3)}>−</button>
        <button onClick={() => view.fit(size)}>All</button>
        <button onClick={() => centre && view.centreOn(centre, 1)}>Here</button>
      </div>
    </div>
  );
}

/** The same map for a screen reader. */
export function MapInWords({ grid, here }: { grid: Grid; here: string }) {
  const ways = (place: number) =>
    grid.links.flatMap(({ from, to, out, back }) => [
      ...(from === place ? [`${out.name} to ${grid.rooms[to ?? -1]?.name ?? "somewhere new"}`] : []),
      ...(to === place && back ? [`${back.name} to ${grid.rooms[from]?.name}`] : []),
    ]);
  return (
    <ul class="unseen">
      {grid.rooms.map((room, place) => (
        <li>{`${room.name}${room.id === here ? " (you are here)" : ""}: ${ways(place).join(", ")}`}</li>
      ))}
    </ul>
  );
}

/** OUT often leads where a compass exit does too, and would only be drawn over it. */
function withoutDoubles(links: GridLink[]): GridLink[] {
  const ends = ({ from, to }: GridLink) => [from, to].sort().join();
  const byCompass = new Set(links.filter(link => link.out.step && link.back).map(ends));
  return links.filter(link => link.out.step || !byCompass.has(ends(link)));
}

const centreOf = ({ cell }: GridRoom): Point => [CELL[0] * (cell[0] + 0.5), CELL[1] * (cell[1] + 0.5)];

function boxAt([x, y]: Point, margin = 0) {
  const [width, height] = [BOX[0] + 2 * margin, BOX[1] + 2 * margin];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function Room({ room }: { room: GridRoom }) {
  const [x, y] = centreOf(room);
  const names = wrapped(room.name, room.monsters.length > 0 ? 2 : 3);
  const top = y + 4 - (LINE_HEIGHT * (names.length - (room.monsters.length > 0 ? 0 : 1))) / 2;
  return (
    <g class={room.dark ? "map-room dark" : "map-room"} data-room={room.id}>
      <title>{[room.name, ...room.monsters.map(([name, side]) => `${name} (${side ?? "undecided"})`)].join("\n")}</title>
      <rect {...boxAt([x, y])} rx={6} />
      {names.map((line, row) => <text x={x} y={top + row * LINE_HEIGHT}>{line}</text>)}
      {room.monsters.length > 0 && (
        <text class="monsters" x={x} y={top + names.length * LINE_HEIGHT}>
          {room.monsters.slice(0, 7).map(([, side]) => <tspan class={side ?? ""}>{SIGNS[side ?? ""] ?? "◆"}</tspan>)}
          {room.monsters.length === 1 && ` ${wrapped(room.monsters[0]?.[0] ?? "", 1)[0]}`}
        </text>
      )}
    </g>
  );
}

function wrapped(name: string, mostLines: number): string[] {
  const lines = name.match(new RegExp(`\\S.{0,${LINE_LENGTH - 1}}(?=\\s|$)|\\S{${LINE_LENGTH}}`, "gu")) ?? [""];
  return lines.slice(0, mostLines).map((line, row) => (row === mostLines - 1 && lines.length > mostLines ? `${line}…` : line));
}

function Link({ link: { from, to, out, back }, rooms }: { link: GridLink; rooms: GridRoom[] }) {
  const [first, second] = [rooms[from], to === from ? undefined : rooms[to ?? -1]];
  if (!first) return null;
  const start = centreOf(first);
  const style = `map-link${out.shut || back?.shut ? " shut" : ""}`;
  if (!second) {
    const step = out.step ?? stepFor(out.name);
    const [x, y] = edge(start, step, Boolean(out.step));
    const end: Point = [x + 13 * step[0], y + 13 * step[1]];
    return (
      <g class={`${style} unexplored`}>
        <path d={`M${x} ${y}L${end.join(" ")}`} />
        {out.step ? <circle cx={end[0]} cy={end[1]} r={3} /> : <text x={end[0]} y={end[1] + 3}>{wrapped(out.name, 1)[0]}</text>}
      </g>
    );
  }
  const end = centreOf(second);
  const toward = (a: Point, b: Point): Point => [Math.sign(b[0] - a[0]), Math.sign(b[1] - a[1])];
  const steps = [out.step ?? toward(start, end), back?.step ?? toward(end, start)] as const;
  const [a, b] = [edge(start, steps[0], true), edge(end, steps[1], true)];
  // A straight line for neighbours, and a curve that leaves by the right sides for the others.
  const reach = Math.min(40, Math.hypot(b[0] - a[0], b[1] - a[1]) / 3);
  const control = (at: Point, step: Point) => `${at[0] + reach * step[0]} ${at[1] + reach * step[1]}`;
  const label = (exit: GridExit | null, at: Point, step: Point) =>
    exit && !exit.step && <text x={at[0] + 12 * step[0]} y={at[1] + 11 * step[1] + 3}>{wrapped(exit.name, 1)[0]}</text>;
  return (
    <g class={out.step ? style : `${style} stairs`}>
      <path d={`M${a.join(" ")}C${control(a, steps[0])} ${control(b, steps[1])} ${b.join(" ")}`} />
      {!back && <path class="arrow" d="M0 0l9 -4v8z" transform={`translate(${b.join(" ")}) rotate(${(Math.atan2(steps[1][1], steps[1][0]) * 180) / Math.PI})`} />}
      {label(out, a, steps[0])}
      {label(back, b, steps[1])}
    </g>
  );
}

/** Where an exit that has no compass direction leaves its room, if it leads off the map. */
function stepFor(name: string): Point {
  return name === "up" ? [0.6, -1] : name === "down" ? [0.6, 1] : name === "out" ? [-0.6, -1] : [-0.6, 1];
}

function edge([x, y]: Point, step: Point, isCompass: boolean): Point {
  return [x + (step[0] * BOX[0]) / (isCompass ? 2 : 2.4), y + (step[1] * BOX[1]) / 2];
}
