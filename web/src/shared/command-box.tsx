// The line in which commands are typed, with history and completion.

import { useEffect, useRef, useState } from "preact/hooks";
import type { RefObject } from "preact";
import type { Vocabulary } from "../generated/engine";
import { commonStart, completions } from "./completion";

interface Props {
  prompt: string;
  vocabulary: Vocabulary | undefined;
  /** Earlier commands, the latest last. */
  history: () => string[];
  input: RefObject<HTMLInputElement | null>;
  onCommand: (line: string) => void;
}

const MOST_SUGGESTIONS = 3;

export function CommandBox({ prompt, vocabulary, history, input, onCommand }: Props) {
  const [text, setText] = useState("");
  const recalled = useRef({ back: 0, draft: "" });
  const suggestions = vocabulary ? completions(text, vocabulary) : [];

  const replace = (line: string) => {
    if (input.current) input.current.value = line;
    setText(line);
  };
  const send = () => {
    const line = input.current?.value ?? "";
    recalled.current.back = 0;
    replace("");
    onCommand(line);
  };
  const recall = (step: number) => {
    const lines = history().filter((line, place, all) => line !== "" && line !== all[place + 1]);
    const state = recalled.current;
    if (state.back === 0) state.draft = input.current?.value ?? "";
    state.back = Math.min(Math.max(state.back + step, 0), lines.length);
    replace(lines[lines.length - state.back] ?? state.draft);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const typed = input.current?.value ?? "";
    const fitting = vocabulary ? completions(typed, vocabulary) : [];
    const completed = fitting.length === 1 ? `${fitting[0]?.line} ` : commonStart(fitting.map(it => it.line));
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    // A form is not used, since a sandboxed frame may forbid one to be sent.
    if (event.key === "Enter") send();
    else if (event.key === "ArrowUp") recall(1);
    else if (event.key === "ArrowDown") recall(-1);
    else if (event.key === "Escape") replace("");
    else if (event.key === "PageUp" || event.key === "PageDown") scrollStory(event.key === "PageUp" ? -1 : 1);
    // With nothing to add, Tab moves on as it does anywhere.
    else if (event.key === "Tab" && !event.shiftKey && completed.length > typed.length) replace(completed);
    else return;
    event.preventDefault();
  };
  useEffect(() => catchTyping(input), []);
  // As a property, which is how Preact would set it, "off" counts as true.
  useEffect(() => input.current?.setAttribute("autocorrect", "off"), []);

  const keepKeyboard = (event: Event) => event.preventDefault();
  return (
    <div class="command-box">
      <span class="prompt" aria-hidden="true">{prompt.trim()}</span>
      <input
        ref={input}
        type="text"
        aria-label="Command"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="send"
        onInput={event => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {suggestions.slice(0, MOST_SUGGESTIONS).map(({ word, line }) => (
        <button
          class="suggestion"
          onMouseDown={keepKeyboard}
          onClick={() => {
            replace(`${line} `);
            input.current?.focus();
          }}
        >
          {word}
        </button>
      ))}
      <button class="send" aria-label="Send" onMouseDown={keepKeyboard} onClick={send}>
        <span aria-hidden="true">↵</span>
      </button>
    </div>
  );
}

function scrollStory(pages: number) {
  const story = document.querySelector(".scroller");
  story?.scrollBy({ top: 0.85 * pages * story.clientHeight });
}

/** Sends a letter to the command box if it is typed where it would do nothing. */
function catchTyping(input: RefObject<HTMLInputElement | null>) {
  const listener = (event: KeyboardEvent) => {
    const isLetter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    const isWanted = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (isLetter && !isWanted && !event.defaultPrevented) input.current?.focus();
  };
  document.addEventListener("keydown", listener);
  return () => document.removeEventListener("keydown", listener);
}
