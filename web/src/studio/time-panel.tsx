// Every turn of every branch of play, to go back to.

import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BranchSummary, StepView } from "../generated/engine";
import { act, game, message, useAnswer } from "./connection";
import { Tests } from "./tests";
import { counted, Difference, Empty, Tabs } from "./widgets";

const VIEWS = ["Branches", "Tests"] as const;
const MOST_STEPS = 300;
const LARGEST_TRANSCRIPT = 11 << 20;

const view = signal<(typeof VIEWS)[number]>(VIEWS[0]);
/** The branch that is listed, if it is not the one that the game is on. */
const viewed = signal<number | null>(null);
const onlyMarked = signal(false);

// Once a command is played, the list goes back to the branch that it was played on.
let playing: BranchSummary | undefined;
effect(() => {
  const now = game.value?.branches.find(it => it.is_current);
  if (now && now.id === playing?.id && now.commands > playing.commands) viewed.value = null;
  playing = now;
});

export function TimePanel() {
  return (
    <Tabs label="Time" names={VIEWS} chosen={view.value} onChoose={name => (view.value = name)}>
      {view.value === VIEWS[0] ? <Branches /> : <Tests onOpen={path => open(path, null)} />}
    </Tabs>
  );
}

function open(name: string, base64: string | null) {
  return act({ ask: "open", name, base64 }, id => {
    [viewed.value, view.value] = [id, VIEWS[0]];
    return null;
  });
}

function openFile(input: HTMLInputElement) {
  const file = input.files?.[0];
  if (!file) return;
  const refuse = () => (message.value = { text: `${file.name} cannot be read, or is too large to be a transcript.`, isRefusal: true });
  const reader = new FileReader();
  reader.onload = () => open(file.name, String(reader.result).split(",")[1] ?? "");
  reader.onerror = refuse;
  if (file.size > LARGEST_TRANSCRIPT) refuse();
  else reader.readAsDataURL(file);
  input.value = "";
}

function Branches() {
  const branches = game.value?.branches ?? [];
  const branch = branches.find(it => it.id === viewed.value) ?? branches.find(it => it.is_current);
  if (!branch) return <Empty title="Time">Once the game has started, every turn is listed here. Go back to any of them, and try something else.</Empty>;
  const describe = ({ name, commands, fork, sample, is_current }: BranchSummary) =>
    [
      `${name}: ${counted(commands, "command")}`,
      fork && `, leaving ${branches.find(it => it.id === fork[0])?.name} after ${fork[1] - 1}`,
      sample !== null && (fork ? ` with “${sample}”` : `, the last “${sample}”`),
      is_current && " (playing)",
    ].filter(Boolean).join("");
  return (
    <div class="panel fills">
      <div class="row">
        <select class="branches" aria-label="Branch" value={branch.id} onChange={event => (viewed.value = Number(event.currentTarget.value))}>
          {branches.map(it => <option value={it.id}>{describe(it)}</option>)}
        </select>
        <button onClick={() => act({ ask: "new_game" }, () => (viewed.value = null))}>New game</button>
        <label class="file-button">
          Open a transcript
          <input class="unseen" type="file" onChange={event => openFile(event.currentTarget)} />
        </label>
      </div>
      <Branch key={branch.id} branch={branch} />
    </div>
  );
}

const isComment = (step: StepView) => step.command?.startsWith("*") ?? false;
const isMarked = (step: StepView) => isComment(step) || step.is_refused || step.has_failed || step.now !== null;

function Branch({ branch: { id, is_current } }: { branch: BranchSummary }) {
  const steps = useAnswer({ ask: "steps", branch: id }, game.value) ?? [];
  const [name, setName] = useState("");
  const [most, setMost] = useState(MOST_STEPS);
  const [isDoomed, setDoomed] = useState(false);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => void (is_current && list.current?.scrollTo({ top: list.current.scrollHeight })), [steps.length]);

  const compare = () =>
    act({ ask: "compare", branch: id }, count => {
      onlyMarked.value = count > 0;
      return count === 0 ? "Every reply is the same under the present files." : `${count} of ${steps.length} replies are different under the present files.`;
    });
  const goTo = (step: number) =>
    act({ ask: "go_to", branch: id, step }, notice => {
      // A tester's report stays in view, so that its next mark is a click away.
      if (is_current) viewed.value = null;
      return notice ?? (step + 1 < steps.length ? "What you play now goes on a new branch. The old one is kept." : null);
    });
  const keep = (event: Event) => {
    event.preventDefault();
    void act({ ask: "keep", branch: id, name }, told => told);
  };
  const count = (test: (step: StepView) => boolean) => steps.filter(test).length;
  const shown = [...steps.entries()].filter(([, step]) => !onlyMarked.value || isMarked(step));
  return (
    <>
      <form class="row" onSubmit={keep}>
        <button type="button" onClick={compare}>Replay and compare</button>
        {count(step => step.now !== null) > 0 && (
          <button type="button" onClick={() => act({ ask: "go_to_replay", branch: id }, () => (viewed.value = null))}>Play on from the replay</button>
        )}
        <input type="text" size={10} aria-label="Name for the test" placeholder="Name" required onInput={event => setName(event.currentTarget.value)} />
        <button>Keep as a test</button>
        {!is_current && (
          <button type="button" onClick={() => (isDoomed ? act({ ask: "remove", branch: id }) : setDoomed(true))}>{isDoomed ? "Really delete" : "Delete"}</button>
        )}
      </form>
      <label>
        <input type="checkbox" checked={onlyMarked.value} onChange={() => (onlyMarked.value = !onlyMarked.value)} /> Only what is marked:{" "}
        {counted(count(isComment), "comment")}, {count(step => step.is_refused)} refused, {counted(count(step => step.has_failed), "error")},{" "}
        {count(step => step.now !== null)} changed
      </label>
      <ol class="steps" ref={list} tabIndex={0} aria-label="Turns">
        {shown.length > most && <li><button onClick={() => setMost(most + MOST_STEPS)}>Show earlier</button></li>}
        {shown.slice(-most).map(([place, step]) => (
          <Step key={place} step={step} place={place} isPresent={is_current && place + 1 === steps.length} onGo={() => goTo(place)} />
        ))}
        {steps.length === 1 && <li class="faint">Each command that you play is listed here. Go back to any of them to try something else, and both branches are kept.</li>}
      </ol>
    </>
  );
}

function Step({ step, place, isPresent, onGo }: { step: StepView; place: number; isPresent: boolean; onGo: () => void }) {
  const marks = [isComment(step) && "comment", step.is_refused && "refused", step.has_failed && "error", step.now && "changed"].filter(Boolean);
  const title = step.command ?? "The opening";
  return (
    <li class={marks.join(" ")}>
      <div>
        <p>
          <span class="faint">{place}.</span> <b>{title}</b> {marks.map(mark => <span class="badge">{mark}</span>)}{" "}
          {step.after && <small>turn {step.after[0]}, {step.after[1]}</small>}
        </p>
        {step.now ? <Difference before={step.reply} after={step.now} /> : !isComment(step) && <p class="reply">{step.reply.join(" ")}</p>}
      </div>
      {isPresent ? <span class="badge">now</span> : <button aria-label={`Go here: ${place}. ${title}`} onClick={onGo}>Go here</button>}
    </li>
  );
}
