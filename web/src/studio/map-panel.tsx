// Every room, with the player and the monsters where they are now.

import { useMemo } from "preact/hooks";
import { MapView } from "../shared/map-view";
import { game, play, useAnswer } from "./connection";
import { Empty } from "./widgets";

export function MapPanel() {
  const answer = useAnswer({ ask: "map" }, game.value);
  // Most commands leave the map as it was, and it is then not drawn again.
  const grid = useMemo(() => answer, [JSON.stringify(answer)]);
  const options = useMemo(() => grid?.rooms.map(room => <option value={room.id}>{room.name} ({room.id})</option>), [grid]);
  const here = game.value?.frame.scene.room.id;
  if (!grid || here === undefined) return <Empty title="The map">Once the game has started, this shows every room and who is in it. Click a room to go there.</Empty>;
  const goTo = (id: string) => id !== here && play(`/goto ${id}`);
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    goTo(String(new FormData(event.currentTarget as HTMLFormElement).get("room")));
  };
  return (
    <div class="panel fills">
      <form class="row" onSubmit={onSubmit}>
        <label>Click a room to go there, or choose <select name="room" aria-label="Room">{options}</select></label>
        <button>Go</button>
      </form>
      <MapView grid={grid} here={here} onRoom={goTo} />
      <p class="legend">▲ enemy, ● neutral, ♥ friend. Shaded rooms are dark, and dashed red ways are shut. Drag to move, and scroll to zoom.</p>
    </div>
  );
}
