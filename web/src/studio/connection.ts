// The page's side of `varn studio`: requests, and the board that it keeps up to date with.

import { batch, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Grid, Inspection, Sheet, StepView, Variable } from "../generated/engine";
import type { Balance, Chance, FilesPart, GamePart, Request, Study, TestResult, Update } from "../generated/studio";
import type { Entry } from "../shared/log";

interface Answers {
  update: Update;
  sheet: Sheet;
  edit: string;
  undo_edit: string;
  variables: Variable[];
  list_tests: string[];
  run_test: TestResult;
  map: Grid;
  inspect: Inspection;
  steps: StepView[];
  go_to: string | null;
  compare: number;
  keep: string;
  open: number;
}

type AnswerTo<R extends Request> = R["ask"] extends keyof Answers ? Answers[R["ask"]] : null;

const RETRY_MS = 1000;

export const game = signal<GamePart | null>(null);
export const files = signal<FilesPart | null>(null);
export const lastEdit = signal<string | null>(null);
export const chance = signal<Chance | null>(null);
export const balance = signal<Balance | null>(null);
export const study = signal<Study | null>(null);
export const log = signal({ id: 0, entries: [] as Entry[] });
export const isGone = signal(false);
/** What came of the author's last action outside the game. */
export const message = signal<{ text: string; isRefusal: boolean } | null>(null);

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** If the request is refused, it throws the reason. */
export async function ask<R extends Request>(request: R): Promise<AnswerTo<R>> {
  const response = await fetch("ask", { method: "POST", body: JSON.stringify(request) }).catch(() => {
    throw new Error("The studio is not running, so nothing was done.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Asks, and shows any refusal. `tell` gives what to say of the answer. */
export async function act<R extends Request>(request: R, tell?: (answer: AnswerTo<R>) => string | null | undefined) {
  try {
    const answer = await ask(request);
    const text = tell?.(answer);
    message.value = text ? { text, isRefusal: false } : null;
  } catch (error) {
    message.value = { text: reasonOf(error), isRefusal: true };
  }
}

let commands: Promise<unknown> = Promise.resolve();

/** Each request has its own connection, so a command waits for the last in order to arrive after it. */
export function play(line: string) {
  commands = commands.then(() => act({ ask: "command", line }));
}

/** The answer to a request, which is asked again whenever it or `moment` changes. The last answer stays meanwhile. */
export function useAnswer<R extends Request>(request: R | null, moment: unknown): AnswerTo<R> | null {
  const [answer, setAnswer] = useState<AnswerTo<R> | null>(null);
  useEffect(() => {
    let isWanted = true;
    // Errors in the files, and a server that has gone, are shown elsewhere.
    if (request) ask(request).then(answer => isWanted && setAnswer(answer), () => {});
    return () => void (isWanted = false);
  }, [JSON.stringify(request), moment]);
  return answer;
}

export async function followBoard() {
  for (let version = 0; ; ) {
    try {
      const update = await ask({ ask: "update", version, log: log.value.id, entries: log.value.entries.length });
      version = update.version;
      batch(() => apply(update));
    } catch {
      isGone.value = true;
      await new Promise(resolve => setTimeout(resolve, RETRY_MS));
    }
  }
}

function apply({ parts, log: id, kept, entries }: Update) {
  isGone.value = false;
  for (const { part, value } of parts) {
    if (part === "game") game.value = value;
    else if (part === "files") files.value = value;
    else if (part === "last_edit") lastEdit.value = value;
    else if (part === "chance") chance.value = value;
    else if (part === "balance") balance.value = value;
    else study.value = value;
  }
  if (entries.length > 0 || id !== log.value.id) {
    const added = entries.map((entry, place) => ({ id: kept + place, ...entry }));
    log.value = { id, entries: [...log.value.entries.slice(0, kept), ...added] };
  }
}
