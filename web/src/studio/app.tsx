// The studio's one screen: the game on the left, and a panel on the right.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../shared/dialog";
import { PlayArea } from "../shared/play-area";
import { Appearance, settings } from "../shared/settings";
import { StatusLine } from "../shared/status-line";
import { BalancePanel } from "./balance-panel";
import { files, game, isGone, log, message, play } from "./connection";
import { FightPanel } from "./fight-panel";
import { InspectPanel } from "./inspect-panel";
import { MapPanel } from "./map-panel";
import { BrokenFiles, ProblemsPanel } from "./problems";
import { TablesPanel } from "./tables-panel";
import { TimePanel } from "./time-panel";
import { Code, Tabs } from "./widgets";

const PANELS = { Fight: FightPanel, Tables: TablesPanel, Balance: BalancePanel, Map: MapPanel, Time: TimePanel, Inspect: InspectPanel, Problems: ProblemsPanel };
type Name = keyof typeof PANELS;
const NAMES = Object.keys(PANELS) as Name[];

// It is in the address, so that loading the page again keeps it.
const panel = signal(NAMES.find(name => `#${name}` === location.hash) ?? "Fight");

function openPanel(name: Name) {
  [panel.value, message.value] = [name, null];
  history.replaceState(null, "", `#${name}`);
}

const pictureSource = (path: string) => `pictures/${encodeURIComponent(path)}`;

export function App() {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const digit = event.altKey && !event.ctrlKey ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
      const name = NAMES[Number(digit) - 1];
      // On a Mac, Option with a digit types a sign such as #.
      if (/^[^\w]$/u.test(event.key) && event.target instanceof HTMLInputElement && event.target.value !== "") return;
      if (name) openPanel(name);
      if (name || digit === "0") {
        event.preventDefault();
        const selector = name ? `[aria-label=Panels] > :nth-child(${digit})` : "[aria-label=Command]";
        document.querySelector<HTMLElement>(selector)?.focus();
      }
    };
    addEventListener("keydown", onKeyDown);
  }, []);
  return (
    <>
      <Header />
      <main>
        <GameSide />
        <PanelSide />
      </main>
    </>
  );
}

function Header() {
  const [isOpen, setOpen] = useState(false);
  const title = game.value?.title;
  useEffect(() => void (document.title = title ? `${title} - Varn studio` : "Varn studio"), [title]);
  return (
    <header>
      <h1>{title ?? "Varn studio"}</h1>
      {isGone.value ? (
        <p class="gone" role="alert">
          The studio has stopped, and this page is no longer connected. Run <code>varn studio</code> again, and your game goes on at the new address.
        </p>
      ) : (
        <p class="faint">Save a file in your own editor, and everything here follows.</p>
      )}
      <button onClick={() => setOpen(true)}>Help and settings</button>
      {isOpen && (
        <Dialog title="Help and settings" onClose={() => setOpen(false)}>
          <p>Play on the left. HELP lists the player's commands, and /help lists yours.</p>
          <p>Alt with 1 to 7 opens a panel, and Alt with 0 goes back to the game.</p>
          <h3>Appearance</h3>
          <Appearance hasButtons={true} />
        </Dialog>
      )}
    </header>
  );
}

function GameSide() {
  const frame = game.value?.frame ?? null;
  return (
    <section class="game" aria-label="Game">
      <div class="game-status">{frame && <StatusLine frame={frame} />}</div>
      <PlayArea
        logId={log.value.id}
        entries={log.value.entries}
        frame={frame}
        pictureSource={pictureSource}
        showsButtons={settings.value.buttons}
        showsFight={panel.value !== "Fight"}
        onCommand={play}
        cover={!frame && files.value && <p class="faint">The game appears here once the adventure has no errors.</p>}
      />
    </section>
  );
}

function PanelSide() {
  const Panel = PANELS[panel.value];
  const problems = (files.value?.errors ?? 0) + (files.value?.warnings ?? 0);
  const badge = (name: Name) => name === "Problems" && problems > 0 && <> <span class={files.value?.errors ? "badge error" : "badge"}>{problems}</span></>;
  return (
    <section class="panels" aria-label="Tools">
      {panel.value !== "Problems" && <BrokenFiles hasGame={game.value !== null} onMore={() => openPanel("Problems")} />}
      <Tabs label="Panels" names={NAMES} chosen={panel.value} onChoose={openPanel} badge={badge}>
        <Panel />
      </Tabs>
      <div role="status">
        {message.value && <p class={message.value.isRefusal ? "message bad" : "message"}><Code text={message.value.text} /></p>}
      </div>
    </section>
  );
}
