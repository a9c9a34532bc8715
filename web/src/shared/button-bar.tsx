// The commands that can be tapped. The engine says which they are.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Button, Buttons, Menu } from "../generated/engine";

interface Props {
  buttons: Buttons;
  onCommand: (line: string) => void;
  /** Adds a thing's name to what is being typed. */
  onName: (words: string) => void;
}

/** A thing's id, or one of the bar's own lists. No id has a space. */
type Opened = string | null;
const CARRIED = "what is carried";
const SCENERY = "what is around";
const MORE = "more commands";

export function ButtonBar({ buttons, onCommand, onName }: Props) {
  const [opened, setOpened] = useState<Opened>(null);
  const bar = useRef<HTMLElement>(null);
  const hadFocus = useRef(false);
  const open = (next: Opened) => {
    hadFocus.current = bar.current?.contains(document.activeElement) ?? false;
    setOpened(next);
  };
  useLayoutEffect(() => setOpened(null), [buttons]);
  // The button that had the focus may be gone, which would send a keyboard back to the top of the page.
  useLayoutEffect(() => {
    if (hadFocus.current && document.activeElement === document.body) {
      bar.current?.querySelector<HTMLElement>("button:not(.back)")?.focus({ preventScroll: true });
    }
  }, [buttons, opened]);

  const commands = (list: Button[], style = "") =>
    list.map(({ label, command }) => (
      <button
        key={command}
        value={command}
        class={style}
        onClick={() => {
          open(null);
          onCommand(command);
        }}
      >
        {label}
      </button>
    ));
  const opener = (id: string, label: string, style = "") => (
    <button key={id} class={`opener ${style}`} aria-expanded={false} onClick={() => open(id)}>
      {label}
    </button>
  );
  const menus = (list: Menu[], style: string) => list.map(menu => opener(menu.id, menu.label, style));
  const back = (label: string, to: Opened) => (
    <button key="back" class="back" aria-expanded={true} onClick={() => open(to)}>
      {label}
    </button>
  );

  // The first general command has a place in the bar itself, unless a fight needs the room.
  const inBar = buttons.fight.length > 0 ? 0 : 1;
  const contents = () => {
    const menu = [...buttons.people, ...buttons.things, ...buttons.scenery, ...buttons.carried].find(menu => menu.id === opened);
    if (menu) {
      const typeName = () => {
        setOpened(null);
        onName(menu.words);
      };
      return [
        back(menu.label, buttons.carried.includes(menu) ? CARRIED : buttons.scenery.includes(menu) ? SCENERY : null),
        commands(menu.buttons),
        <button key="name" class="quiet" onClick={typeName}>Type its name</button>,
      ];
    }
    if (opened === CARRIED) return [back("Carrying", null), menus(buttons.carried, "thing")];
    if (opened === SCENERY) return [back("Around", null), menus(buttons.scenery, "thing")];
    if (opened === MORE) return [back("Actions", null), commands(buttons.general.slice(inBar))];
    return [
      commands(buttons.answers, "primary"),
      commands(buttons.fight.slice(0, 1), "primary"),
      commands(buttons.fight.slice(1)),
      commands(buttons.exits, "exit"),
      menus(buttons.people, "person"),
      menus(buttons.things, "thing"),
      buttons.scenery.length > 0 && opener(SCENERY, "Around", "quiet"),
      buttons.carried.length > 0 && opener(CARRIED, "Carrying", "quiet"),
      commands(buttons.general.slice(0, inBar), "quiet"),
      buttons.general.length > inBar && opener(MORE, "Actions", "quiet"),
    ];
  };
  return (
    <nav class="buttons" aria-label="Choices" ref={bar} onKeyDown={event => event.key === "Escape" && open(null)}>
      {contents()}
    </nav>
  );
}
