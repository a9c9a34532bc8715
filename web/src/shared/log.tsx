// The story so far: each command and its reply.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ComponentChildren, VNode } from "preact";
import type { Line } from "../generated/engine";

export interface Entry {
  /** It tells the entry from the others, and counts up. */
  id: number;
  /** What was typed, unless the game spoke first. */
  command: string | null;
  lines: Line[];
}

/** The address of a picture, or null while there is none. */
export type PictureSource = (path: string) => string | null;

interface Props {
  entries: Entry[];
  pictureSource: PictureSource;
  /** Shown above the first entry. */
  children?: ComponentChildren;
}

/** A page that held a whole long game would be slow, so older entries are put away this many at a time. */
const BATCH = 50;
const BATCHES_AT_A_TIME = 4;
/** Pixels left above a reply that is scrolled to its top. */
const MARGIN = 12;

export function Log({ entries, pictureSource, children }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const [batchesShown, setBatchesShown] = useState(BATCHES_AT_A_TIME);
  const [hasMore, setHasMore] = useState(false);
  const follows = useRef(true);
  const first = Math.max(0, Math.floor(entries.length / BATCH) - batchesShown) * BATCH;
  const last = entries.at(-1);

  const measure = () => {
    const box = scroller.current;
    if (box) setHasMore(box.scrollHeight - box.scrollTop - box.clientHeight > 3 * MARGIN);
  };
  const showLatest = () => {
    const box = scroller.current;
    const latest = log.current?.lastElementChild as HTMLElement | null | undefined;
    // The browser stops at the end, so a short reply is at the bottom and a long one starts at the top.
    if (box && latest && follows.current) box.scrollTop = latest.previousElementSibling ? latest.offsetTop - MARGIN : 0;
    measure();
  };
  useLayoutEffect(() => {
    follows.current = true;
    showLatest();
  }, [last]);
  // Buttons, a keyboard and pictures change the room that there is after the reply has come.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(showLatest);
    for (const element of [scroller.current, scroller.current?.firstElementChild]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const stopFollowing = () => (follows.current = false);
  const showEarlier = () => {
    stopFollowing();
    setBatchesShown(batchesShown + BATCHES_AT_A_TIME);
  };
  const readOn = () => {
    stopFollowing();
    scroller.current?.scrollBy({ top: 0.85 * scroller.current.clientHeight });
  };
    // Markup that is given again is skipped, so neither the page nor a screen reader goes through it twice.
  const rendered = useMemo(() => new WeakMap<Entry, VNode>(), [pictureSource]);
  const markup = (entry: Entry) => {
    const isEarlier = last !== undefined && last.id - entry.id > BATCH;
    const node = rendered.get(entry) ?? (
      <div key={entry.id} class="entry" aria-live={isEarlier ? "off" : undefined}>
        {entry.command !== null && <p class="command">{`> ${entry.command}`}</p>}
        <Lines lines={entry.lines} pictureSource={pictureSource} />
      </div>
    );
    rendered.set(entry, node);
    return node;
  };
return (
    <div class="story">
      <div
        class="scroller"
        ref={scroller}
        role="region"
        aria-label="Story"
        tabIndex={0}
        onScroll={measure}
        onWheel={stopFollowing}
        onTouchMove={stopFollowing}
        onPointerDown={stopFollowing}
        onKeyDown={stopFollowing}
      >
        <div class="column">
          {first > 0 ? <button onClick={showEarlier}>Show earlier text</button> : children}
          <div ref={log} role="log" aria-label="Game text">
            {entries.slice(first).map(markup)}
</div>
        </div>
      </div>
      {hasMore && (
        <button class="more" onClick={readOn} onMouseDown={event => event.preventDefault()}>
          More <span aria-hidden="true">↓</span>
        </button>
      )}
    </div>
  );
}

export function Lines({ lines, pictureSource }: { lines: Line[]; pictureSource?: PictureSource }) {
  const blocks: Line[] = [];
  for (const line of lines.filter(line => line.text !== "" || line.style === "fixed")) {
    const before = blocks.at(-1);
    if (line.style === "fixed" && before?.style === "fixed") {
      blocks[blocks.length - 1] = { ...before, text: `${before.text}\n${line.text}` };
    } else {
      blocks.push(line);
    }
  }
  return (
    <>
      {blocks.map(line => {
        const source = line.picture && pictureSource?.(line.picture.path);
        return [<Paragraph line={line} />, source && <img src={source} alt={`Picture: ${line.picture?.name}`} />];
      })}
    </>
  );
}

function Paragraph({ line }: { line: Line }) {
  const words = line.spans?.map(span => (span.style === "emphasis" ? <em>{span.text}</em> : <span class={span.style}>{span.text}</span>));
  if (line.style === "heading") return <h2>{words ?? line.text}</h2>;
  if (line.style === "fixed") return <pre tabIndex={0}>{line.text}</pre>;
  // Lists such as HELP's are indented, and may have a second column after a run of spaces.
  const [, left, right] = /^ {2}(\S.*?) {2,}(\S.*)$/.exec(words ? "" : line.text) ?? [];
  if (left && right) {
    return (
      <p class={`${line.style} columns`}>
        <span>{left}</span> <span>{right}</span>
      </p>
    );
  }
  return <p class={line.text.startsWith("  ") ? `${line.style} listed` : line.style}>{words ?? line.text}</p>;
}
