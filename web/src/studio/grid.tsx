// A table that is moved through and edited as a spreadsheet is.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { VNode } from "preact";
import type { Diagnostic, Sheet, SheetCell, SheetColumn, SheetRow } from "../generated/engine";
import { ask, message, reasonOf } from "./connection";
import { Code, withoutMarkup } from "./widgets";

export interface Order {
  column: string;
  isDescending: boolean;
}

interface Props {
  sheet: Sheet;
  rows: SheetRow[];
  order: Order | null;
  onOrder: (order: Order | null) => void;
}

/** A record's id and a column's name, which outlast sorting and reloading. */
interface Place {
  id: string;
  column: string;
}

interface Editing extends Place {
  text: string;
  /** The version of the files in which the author saw the old value. */
  stamp: string;
}

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-15, 0], PageDown: [15, 0], Home: [0, -Infinity], End: [0, Infinity],
};

export function Grid({ sheet, rows, order, onOrder }: Props) {
  const [wanted, setWanted] = useState<Place>({ id: "", column: "id" });
  const [editing, setEditing] = useState<Editing | null>(null);
  const body = useRef<HTMLTableSectionElement>(null);
  const shouldFocus = useRef(false);
  /** An edit's own change to the files is no reason to refuse the next. */
  const stampsAfterOwnEdits = useRef(new Map<string, string>());
  const rendered = useRef(new Map<string, { look: string; node: VNode }>());

  const names = ["id", ...sheet.columns.map(column => column.name)];
  const rowPlace = Math.max(0, rows.findIndex(row => row.id === wanted.id));
  const columnPlace = Math.max(0, names.indexOf(wanted.column));
  const row = rows[rowPlace];
  useLayoutEffect(() => {
    if (shouldFocus.current && !editing) body.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
    shouldFocus.current = false;
  });

  const begin = (place: Place, typed?: string) => {
    const row = rows.find(row => row.id === place.id);
    const cell = row?.cells[names.indexOf(place.column) - 1];
    setWanted(place);
    if (cell && !row.is_read_only) setEditing({ ...place, text: typed ?? cell.text, stamp: sheet.stamp });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    const place = { id: row?.id ?? "", column: names[columnPlace] ?? "id" };
    const within = <T,>(list: T[], place: number) => list[Math.min(Math.max(place, 0), list.length - 1)];
    if (editing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) setWanted({ id: within(rows, rowPlace + step[0])?.id ?? "", column: within(names, columnPlace + step[1]) ?? "id" });
    else if (event.key === "Enter" || event.key === "F2") begin(place);
    else if (event.key === "Delete" || event.key === "Backspace") begin(place, "");
    else if (/^\S$/u.test(event.key)) begin(place, event.key);
    else return;
    shouldFocus.current = true;
    event.preventDefault();
  };
  const onClick = (event: MouseEvent) => {
    const cell = (event.target as Element).closest<HTMLTableCellElement>("td, th");
    const id = cell?.parentElement?.dataset["id"];
    if (cell && id !== undefined && !cell.classList.contains("editing")) begin({ id, column: names[cell.cellIndex] ?? "id" });
  };
  const write = async ({ id, column, stamp }: Editing, text: string) => {
    for (const [before, after] of stampsAfterOwnEdits.current) if (before === stamp) stamp = after;
    const after = await ask({ ask: "edit", edit: { id, field: column, text, stamp } });
    stampsAfterOwnEdits.current.delete(stamp);
    stampsAfterOwnEdits.current.set(stamp, after);
  };
  // The sheet that has just come is the files as they are, so earlier edits no longer matter to a new one.
  useLayoutEffect(() => void (editing || stampsAfterOwnEdits.current.clear()), [sheet]);

  // Only the rows that look different are drawn again, which keeps a large bestiary quick.
  const markup = (row: SheetRow, place: number) => {
    const active = place === rowPlace ? columnPlace : -1;
    const edit = editing?.id === row.id ? editing : null;
    const look = JSON.stringify([row, active, edit, edit && sheet.stamp, names]);
    const known = rendered.current.get(row.id);
    if (known?.look === look) return known.node;
    const node = (
      <tr key={row.id} data-id={row.id}>
        <th role="rowheader" tabIndex={active === 0 ? 0 : -1} class={severityOf(row.findings)}>
          {row.id}
          <Flag findings={row.findings} />
        </th>
        {row.cells.map((cell, place) => {
          const column = sheet.columns[place];
          const isEdited = edit && column?.name === edit.column;
          const close = (hasFocus: boolean) => {
            shouldFocus.current = hasFocus;
            setEditing(current => (current?.id === edit?.id && current?.column === edit?.column ? null : current));
          };
          return (
            <td
              role="gridcell"
              tabIndex={active === place + 1 ? 0 : -1}
              aria-readonly={row.is_read_only || undefined}
              class={`${sourceOf(cell)} ${severityOf(cell.findings)} ${isEdited ? "editing" : ""}`}
            >
              {isEdited ? (
                <Editor
                  label={`${row.id}.${column.name}`}
                  column={column}
                  first={edit.text}
                  present={cell.text}
                  onWrite={text => write(edit, text)}
                  onShown={() => edit.stamp !== sheet.stamp && setEditing({ ...edit, stamp: sheet.stamp })}
                  onClose={close}
                />
              ) : (
                <span>{cell.text}</span>
              )}
              <Flag findings={cell.findings} />
            </td>
          );
        })}
      </tr>
    );
    rendered.current.set(row.id, { look, node });
    return node;
  };
  const sortBy = (column: string) => onOrder(order?.column !== column ? { column, isDescending: false } : order.isDescending ? null : { column, isDescending: true });
  return (
    <>
      <div class="grid-scroller">
        <table class="grid" role="grid" aria-label={`Each ${sheet.kind}`}>
          <thead>
            <tr>
              {names.map((name, place) => (
                <th aria-sort={order?.column === name ? (order.isDescending ? "descending" : "ascending") : undefined}>
                  <button class="link" tabIndex={place === columnPlace ? 0 : -1} onClick={() => sortBy(name)}>{name}</button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody ref={body} onKeyDown={onKeyDown} onClick={onClick}>{rows.map(markup)}</tbody>
        </table>
      </div>
      <div class="cell-details" role="status">{row && <Details row={row} cell={row.cells[columnPlace - 1]} column={sheet.columns[columnPlace - 1]} />}</div>
    </>
  );
}

const sourceOf = (cell: SheetCell) => (cell.from ? "inherited" : cell.place ? "own" : "default");

const severityOf = (findings: Diagnostic[] = []) => (findings.some(it => it.severity === "error") ? "error" : findings.length > 0 ? "warning" : "");

function Flag({ findings = [] }: { findings: Diagnostic[] | undefined }) {
  return findings.length === 0 ? null : <span class="flag" role="img" aria-label={severityOf(findings)} title={findings[0]?.message}>⚠</span>;
}

function Details({ row, cell, column }: { row: SheetRow; cell: SheetCell | undefined; column: SheetColumn | undefined }) {
  const where = !cell ? `At ${row.place}.` : cell.from ? `Inherited from ${cell.from}, at ${cell.place}.` : cell.place ? `Written at ${cell.place}.` : "The default.";
  return (
    <>
      <p>
        <b>{column ? `${row.id}.${column.name}` : row.id}</b> {where}{" "}
        {row.is_read_only && <b>Read-only here: change it at {cell?.place && !cell.from ? cell.place : row.place}. </b>}
        {column && <span class="faint">{withoutMarkup(column.meaning)} It takes {withoutMarkup(column.takes)}.</span>}
      </p>
      {(cell ? cell.findings : row.findings)?.map(({ message, help }) => <p class="bad"><Code text={`${message}: ${help}`} /></p>)}
    </>
  );
}

interface EditorProps {
  label: string;
  column: SheetColumn;
  /** What the box starts with. */
  first: string;
  /** What the files have just now. */
  present: string;
  onWrite: (text: string) => Promise<void>;
  /** Called while a refusal shows the author the present value, which they may then replace. */
  onShown: () => void;
  onClose: (hasFocus: boolean) => void;
}

function Editor({ label, column, first, present, onWrite, onShown, onClose }: EditorProps) {
  const input = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [seen] = useState(present);
  const isBusy = useRef(false);
  useLayoutEffect(() => {
    if (!input.current) return;
    input.current.value = first;
    input.current.focus();
    if (first === present) input.current.select();
  }, []);
  useLayoutEffect(() => void (refusal !== null && onShown()));

  const commit = async (hasFocus: boolean) => {
    const text = input.current?.value ?? "";
    if (isBusy.current) return;
    isBusy.current = true;
    try {
      if (text !== seen) await onWrite(text);
      onClose(hasFocus);
    } catch (error) {
      isBusy.current = false;
      // The author has moved on, so the box cannot hold the reason.
      if (!input.current?.isConnected) message.value = { text: `${label} was not changed to ${text}: ${reasonOf(error)}`, isRefusal: true };
      setRefusal(reasonOf(error));
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter") void commit(true);
    else if (event.key === "Escape") {
      isBusy.current = true;
      onClose(true);
    } else return;
    event.stopPropagation();
  };
  return (
    <>
      <input
        ref={input}
        type="text"
        aria-label={label}
        aria-invalid={refusal !== null}
        list={column.choices.length > 0 ? "choices" : undefined}
        onInput={() => setRefusal(null)}
        onKeyDown={onKeyDown}
        // Going to another window, such as an editor, is not leaving the cell.
        onBlur={() => refusal === null && document.hasFocus() && void commit(false)}
      />
      {column.choices.length > 0 && <datalist id="choices">{column.choices.map(value => <option value={value} />)}</datalist>}
      {refusal !== null && (
        <p class="refusal" role="alert">
          <Code text={refusal} />
          {present !== seen && ` It is now ${present}.`}
        </p>
      )}
    </>
  );
}
