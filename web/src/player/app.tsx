// A released game's page.

import { useCallback, useEffect, useState } from "preact/hooks";
import { Dialog } from "../shared/dialog";
import { MapInWords, MapView } from "../shared/map-view";
import { PlayArea } from "../shared/play-area";
import { changeSettings, settings } from "../shared/settings";
import { StatusLine } from "../shared/status-line";
import { pictureSource } from "./embedded";
import { Menu } from "./menu";
import { Notices } from "./notices";
import type { Session } from "./session";

/** From this width, the map has a place beside the story. */
const WIDE = "(min-width: 68rem)";

export function App({ session }: { session: Session }) {
  const [dialog, setDialog] = useState<"menu" | "map" | null>(null);
  const isWide = useMedia(WIDE);
  const pictures = useCallback((path: string) => pictureSource(path), [useIsLoaded()]);
  const frame = session.frame.value;
  const { title, headline, cover } = session.details.about;
  const coverSource = cover && pictures(cover);
  const hasSideMap = isWide && settings.value.map;
  const toggleMap = () => (isWide ? changeSettings({ map: !hasSideMap }) : setDialog("map"));
  return (
    <>
      <header>
        <h1 class={frame ? "unseen" : "status"}>{title}</h1>
        {frame && <StatusLine frame={frame} />}
        <button aria-pressed={isWide ? hasSideMap : undefined} onClick={toggleMap}>Map</button>
        <button onClick={() => setDialog("menu")}>Menu</button>
      </header>
      <main>
        <PlayArea
          entries={session.entries.value}
          frame={frame}
          pictureSource={pictures}
          showsButtons={settings.value.buttons && !session.canContinue.value}
          showsFight={true}
          onCommand={line => session.play(line)}
          cover={
            <div class="cover">
              {coverSource && <img src={coverSource} alt={`The cover of ${title}`} />}
              {headline && <p>{headline}</p>}
            </div>
          }
        >
          <Notices session={session} />
        </PlayArea>
        {hasSideMap && (
          <section class="side" aria-label="Rooms visited">
            <PlayersMap session={session} />
          </section>
        )}
      </main>
      {dialog === "menu" && <Menu session={session} onClose={() => setDialog(null)} />}
      {dialog === "map" && (
        <Dialog title="Rooms visited" onClose={() => setDialog(null)}>
          <div class="side in-dialog">
            <PlayersMap session={session} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function PlayersMap({ session }: { session: Session }) {
  const frame = session.frame.value;
  const grid = session.grid.value;
  useEffect(() => session.updateMap(), [frame]);
  if (!frame || !grid) return null;
  return (
    <>
      <MapView grid={grid} here={frame.scene.room.id} />
      <MapInWords grid={grid} here={frame.scene.room.id} />
    </>
  );
}

function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(matchMedia(query).matches);
  useEffect(() => {
    const list = matchMedia(query);
    list.onchange = () => setMatches(list.matches);
    return () => void (list.onchange = null);
  }, [query]);
  return matches;
}

/** Whether the whole file has arrived, with its pictures. */
function useIsLoaded(): boolean {
  const [isLoaded, setLoaded] = useState(document.readyState !== "loading");
  useEffect(() => {
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => setLoaded(true));
    else setLoaded(true);
  }, []);
  return isLoaded;
}
