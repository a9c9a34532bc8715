// Small parts that several panels use.

import type { ComponentChildren } from "preact";
import type { Rate, Work } from "../generated/studio";

/** What a panel says of itself while it has nothing to show. */
export function Empty({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export const percent = (share: number) => `${Math.round(100 * share)}%`;

export const margin = ({ low, high }: Rate) => `±${Math.max(1, Math.round(50 * (high - low)))}`;

export const counted = (count: number, noun: string) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A manual's text, in which backticks mark code and brackets a link that leads nowhere here. */
export const withoutMarkup = (text: string) => text.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replaceAll("`", "");

export function Code({ text }: { text: string }) {
  return <>{text.split("`").map((part, place) => (place % 2 ? <code>{part}</code> : part))}</>;
}

export function Progress({ work, label, onStop }: { work: Work; label: string; onStop: () => void }) {
  if (!work.is_running) return null;
  return (
    <span class="row progress">
      <progress aria-label={label} value={work.done} max={Math.max(work.total, 1)} />
      <button aria-label={`Stop: ${label}`} onClick={onStop}>Stop</button>
    </span>
  );
}

interface TabsProps<Name extends string> {
  label: string;
  names: readonly Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
  badge?: (name: Name) => ComponentChildren;
  children: ComponentChildren;
}

export function Tabs<Name extends string>({ label, names, chosen, onChoose, badge, children }: TabsProps<Name>) {
  const onKeyDown = (event: KeyboardEvent) => {
    const place = names.indexOf(chosen);
    const next = { ArrowRight: (place + 1) % names.length, ArrowLeft: place - 1, Home: 0, End: -1 }[event.key];
    const name = next === undefined ? undefined : names.at(next);
    if (next === undefined || name === undefined) return;
    event.preventDefault();
    onChoose(name);
    [...(event.currentTarget as Element).querySelectorAll("button")].at(next)?.focus();
  };
  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map(name => (
          <button role="tab" aria-selected={name === chosen} tabIndex={name === chosen ? 0 : -1} onClick={() => onChoose(name)}>
            {name}
            {badge?.(name)}
          </button>
        ))}
      </div>
      <div key={chosen} role="tabpanel" aria-label={chosen} tabIndex={0}>
        {children}
      </div>
    </div>
  );
}

/** Two versions of a reply. A line that both have is shown once. */
export function Difference({ before, after }: { before: string[]; after: string[] }) {
  const rows = [];
  const added = (line: string) => <p><ins><span class="unseen">Now: </span>{line}</ins></p>;
  let next = 0;
  for (const line of before) {
    const place = after.indexOf(line, next);
    if (place < 0) rows.push(<p><del><span class="unseen">Was: </span>{line}</del></p>);
    else rows.push(...after.slice(next, place).map(added), <p>{line}</p>);
    next = Math.max(next, place + 1);
  }
  return <div class="difference">{[...rows, ...after.slice(next).map(added)]}</div>;
}
