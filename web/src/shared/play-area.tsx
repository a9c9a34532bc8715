// The game as both pages show it: the story, the fight, the buttons and the command box.

import { useEffect, useRef } from "preact/hooks";
import type { ComponentChildren } from "preact";
import type { PageFrame } from "../generated/engine";
import { ButtonBar } from "./button-bar";
import { CommandBox } from "./command-box";
import { Fight } from "./fight-line";
import { Log, type Entry, type PictureSource } from "./log";

interface Props {
  /** Another value means another story, and not more of the same one. */
  logId?: number;
  entries: Entry[];
  /** There is none until the game has started. */
  frame: PageFrame | null;
  pictureSource: PictureSource;
  showsButtons: boolean;
  showsFight: boolean;
  onCommand: (line: string) => void;
  /** Shown above the story. */
  cover?: ComponentChildren;
  /** Shown between the story and the buttons. */
  children?: ComponentChildren;
}

export function PlayArea({ logId, entries, frame, pictureSource, showsButtons, showsFight, onCommand, cover, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  // On a phone, the keyboard would cover the opening.
  useEffect(() => {
    if (matchMedia("(pointer: fine)").matches) input.current?.focus({ preventScroll: true });
  }, []);
  const addName = (words: string) => {
    if (!input.current) return;
    const typed = input.current.value.trim();
    input.current.value = `${typed} ${words}${typed ? " " : ""}`;
    input.current.focus();
    // A name by itself is waiting for its verb.
    if (!typed) input.current.setSelectionRange(0, 0);
  };
  return (
    <div class="play">
      <Log key={logId} entries={entries} pictureSource={pictureSource}>{cover}</Log>
      <div class="dock">
        <div class="column">
          {children}
          {showsFight && frame && !frame.ending && <Fight frame={frame} />}
          {showsButtons && frame?.buttons && <ButtonBar buttons={frame.buttons} onCommand={onCommand} onName={addName} />}
          <CommandBox
            prompt={frame?.prompt ?? ">"}
            vocabulary={frame?.vocabulary}
            history={() => entries.flatMap(entry => entry.command ?? [])}
            input={input}
            onCommand={onCommand}
          />
        </div>
      </div>
    </div>
  );
}

/** How many characters fit across the story, for pictures that are drawn in text. */
export function storyColumns(): number {
  const [WIDEST, NARROWEST, CHARACTER] = [80, 30, 0.46];
  const log = document.querySelector("[role=log]");
  const fitting = log ? log.clientWidth / (CHARACTER * parseFloat(getComputedStyle(log).fontSize)) : WIDEST;
  return Math.max(NARROWEST, Math.min(WIDEST, Math.floor(fitting) || WIDEST));
}
