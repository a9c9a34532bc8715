// Moves and scales the first group of an SVG, by pointer, wheel and keys.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { RefObject } from "preact";

export type Point = [number, number];

const [LEAST_SCALE, MOST_SCALE] = [0.05, 2.5];
/** A pointer that moves fewer pixels than this is clicking. */
const DRAG = 5;
const BORDER = 30;
const ARROWS: Record<string, Point> = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

export function usePanZoom(svg: RefObject<SVGSVGElement | null>): PanZoom {
  const view = useMemo(() => new PanZoom(svg), []);
  useLayoutEffect(() => view.listen(), []);
  return view;
}

/** It sets one attribute and renders nothing again, which keeps a large map smooth. */
class PanZoom {
  /** The point of the drawing that is in the middle. */
  private centre: Point = [0, 0];
  private scale = 0.85;
  private pointers = new Map<number, Point>();
  private travelled = 0;

  constructor(private svg: RefObject<SVGSVGElement | null>) {}

  centreOn(centre: Point, scale = this.scale) {
    this.centre = centre;
    this.scale = Math.min(Math.max(scale, LEAST_SCALE), MOST_SCALE);
    const [width, height] = this.size();
    const shift = [width / 2 - this.scale * centre[0], height / 2 - this.scale * centre[1]];
    this.svg.current?.querySelector("g")?.setAttribute("transform", `translate(${shift.join(" ")}) scale(${this.scale})`);
  }

  /** Goes toward a point, but leaves no more empty space around the drawing than it must. */
  bringIntoView(point: Point, drawing: Point) {
    const along = (axis: 0 | 1) => {
      const half = Math.max(0, this.size()[axis] / 2 / this.scale - BORDER);
      return drawing[axis] < 2 * half ? drawing[axis] / 2 : Math.min(Math.max(point[axis], half), drawing[axis] - half);
    };
    this.centreOn([along(0), along(1)]);
  }

  fit([across, down]: Point) {
    const [width, height] = this.size();
    this.centreOn([across / 2, down / 2], Math.min(1, width / across, height / down));
  }

  zoomBy(factor: number) {
    this.centreOn(this.centre, this.scale * factor);
  }

  wasDragged() {
    return this.travelled > DRAG;
  }

  /** Returns the function that stops it. */
  listen() {
    const stop = new AbortController();
    const options = { signal: stop.signal, passive: false };
    const element = this.svg.current;
    const resizes = new ResizeObserver(() => this.centreOn(this.centre));
    if (element) resizes.observe(element);
    element?.addEventListener("pointerdown", event => {
      this.travelled = 0;
      this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
    }, options);
    addEventListener("pointermove", event => this.drag(event), options);
    for (const name of ["pointerup", "pointercancel"] as const) {
      addEventListener(name, event => this.pointers.delete(event.pointerId), options);
    }
    element?.addEventListener("wheel", event => this.wheel(event), options);
    element?.addEventListener("keydown", event => this.key(event), options);
    return () => {
      stop.abort();
      resizes.disconnect();
    };
  }

  private size(): Point {
    return [this.svg.current?.clientWidth ?? 0, this.svg.current?.clientHeight ?? 0];
  }

  private panBy([x, y]: Point) {
    this.centreOn([this.centre[0] - x / this.scale, this.centre[1] - y / this.scale]);
  }

  private drag({ pointerId, clientX: x, clientY: y }: PointerEvent) {
    const last = this.pointers.get(pointerId);
    if (!last) return;
    this.pointers.set(pointerId, [x, y]);
    this.travelled += Math.hypot(x - last[0], y - last[1]);
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) this.zoomBy(Math.hypot(x - other[0], y - other[1]) / (Math.hypot(last[0] - other[0], last[1] - other[1]) || 1));
    else this.panBy([x - last[0], y - last[1]]);
  }

  /** Zooms about the pointer. */
  private wheel(event: WheelEvent) {
    event.preventDefault();
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const offset: Point = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
    this.panBy([-offset[0], -offset[1]]);
    this.zoomBy(Math.exp(-event.deltaY / 500));
    this.panBy(offset);
  }

  private key(event: KeyboardEvent) {
    const step = ARROWS[event.key];
    if (step) this.panBy(step);
    else if (["+", "=", "-"].includes(event.key) && !event.ctrlKey && !event.metaKey) this.zoomBy(event.key === "-" ? 1 / 1.3 : 1.3);
    else return;
    event.preventDefault();
  }
}
