// The adventure's records as grids, whose cells write to the files.

import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import type { Sheet, SheetRow } from "../generated/engine";
import { act, files, lastEdit, useAnswer } from "./connection";
import { Grid, type Order } from "./grid";
import { counted, Empty } from "./widgets";

const PAGE = 400;

const kind = signal("monster");
const filter = signal("");
const isWhole = signal(false);

export function TablesPanel() {
  const [order, setOrder] = useState<Order | null>(null);
  const [most, setMost] = useState(PAGE);
  const sheet = useAnswer({ ask: "sheet", kind: kind.value, is_whole: isWhole.value }, files.value);
  const rows = useMemo(() => (sheet ? sorted(sheet, filtered(sheet, filter.value), order) : []), [sheet, filter.value, order]);
  if (!sheet) return <Empty title="Tables">Your monsters, weapons and other records appear here, as grids that you can edit.</Empty>;
  const choose = (name: string) => {
    [kind.value, filter.value] = [name, ""];
    setOrder(null);
  };
  return (
    <div class="panel fills">
      <div class="row">
        <div class="row" role="group" aria-label="Kind of record">
          {sheet.kinds.map(name => <button aria-pressed={name === sheet.kind} onClick={() => choose(name)}>{name}</button>)}
        </div>
        <input type="search" aria-label="Filter" placeholder="Filter: orc, or armor>2" value={filter.value} onInput={event => (filter.value = event.currentTarget.value)} />
        <label>
          <input type="checkbox" checked={isWhole.value} onChange={() => (isWhole.value = !isWhole.value)} /> All columns
        </label>
        <UndoEdit />
      </div>
      {sheet.rows.length === 0 ? (
        <Empty title={`There is no ${sheet.kind} yet`}>
          Add one to a file in <code>data/</code>, under a heading such as <code>[{sheet.kind}.its_id]</code>. It appears here when
          you save, and you can then change its values in the grid.
        </Empty>
      ) : (
        <Grid key={sheet.kind} sheet={sheet} rows={rows.slice(0, most)} order={order} onOrder={setOrder} />
      )}
      <p class="legend">
        {rows.length < sheet.rows.length && `${rows.length} of `}{counted(sheet.rows.length, "row")}.{" "}
        {rows.length > most && <button onClick={() => setMost(most + PAGE)}>Show more</button>} Values are <b>written here</b>,{" "}
        <span class="inherited">inherited</span> or <span class="default">defaults</span>. Emptying a cell goes back to those.
      </p>
    </div>
  );
}

export function UndoEdit() {
  const edit = lastEdit.value;
  return <button disabled={edit === null} title={edit ? `Undo the edit of ${edit}` : undefined} onClick={() => act({ ask: "undo_edit" }, () => `Undid the edit of ${edit}.`)}>Undo edit</button>;
}

const textOf = (sheet: Sheet, row: SheetRow, column: string) =>
  column === "id" ? row.id : row.cells[sheet.columns.findIndex(({ name }) => name === column)]?.text;

/** A number, or what dice come to on average. Anything else is NaN. */
function amountOf(text: string): number {
  if (!/^[-+]?[\d.]+(d\d+)?([-+]\d+(d\d+)?)*%?$/.test(text)) return NaN;
  const terms = [...text.matchAll(/([-+]?[\d.]+)(?:d(\d+))?/g)];
  return terms.reduce((sum, [, count, sides]) => sum + Number(count) * (sides ? (Number(sides) + 1) / 2 : 1), 0);
}

/** Every word must fit. One such as `armor>2` or `type=bow` tests a column, and any other is looked for in all. */
function filtered(sheet: Sheet, typed: string): SheetRow[] {
  const fits = (row: SheetRow, word: string) => {
    const [, column = "", sign, wanted = ""] = /^([\w.]+)(<=|>=|<|>|=)(.+)$/.exec(word) ?? [];
    const text = textOf(sheet, row, column)?.toLowerCase();
    if (text === undefined) return [row.id, ...row.cells.map(cell => cell.text)].some(text => text.toLowerCase().includes(word));
    const gap = amountOf(text) - amountOf(wanted);
    return (sign?.includes("=") && (gap === 0 || text === wanted)) || (sign?.includes("<") && gap < 0) || (sign?.includes(">") && gap > 0);
  };
  const words = typed.toLowerCase().replace(/\s*([<>=]+)\s*/g, "$1").match(/\S+/g) ?? [];
  return sheet.rows.filter(row => words.every(word => fits(row, word)));
}

function sorted(sheet: Sheet, rows: SheetRow[], order: Order | null): SheetRow[] {
  if (!order) return rows;
  const keyed = rows.map(row => {
    const text = textOf(sheet, row, order.column) ?? "";
    return { row, text, amount: amountOf(text) };
  });
  keyed.sort((a, b) => {
    const byKind = Number(isNaN(a.amount)) - Number(isNaN(b.amount));
    return byKind || (order.isDescending ? -1 : 1) * (isNaN(a.amount) ? a.text.localeCompare(b.text) : a.amount - b.amount);
  });
  return keyed.map(({ row }) => row);
}
