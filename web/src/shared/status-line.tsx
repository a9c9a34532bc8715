// The room, health, score and turn.

import type { PageFrame } from "../generated/engine";
import { HealthBar } from "./fight-line";

export function StatusLine({ frame: { scene, turn } }: { frame: PageFrame }) {
  const { room, player } = scene;
  return (
    <div class="status" role="group" aria-label="Status">
      <span class="room">{room.name}</span>
      <span>
        <span class="label">Health </span>
        <HealthBar share={player.health / player.hardiness} /> {player.health}/{player.hardiness}
      </span>
      {player.gold > 0 && <span class="minor">Gold {player.gold}</span>}
      {player.score != null && <span class="score">Score {player.score}</span>}
      <span class="minor">Turn {turn}</span>
    </div>
  );
}
