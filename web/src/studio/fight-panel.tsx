// The fight in the player's room, with nothing hidden.

import { useState } from "preact/hooks";
import type { Attack, FighterView, Odds } from "../generated/engine";
import { HealthBar, RoomLine, Sign, span, type Marker } from "../shared/fight-line";
import { chance, game } from "./connection";
import { counted, Empty, margin, percent } from "./widgets";

export function FightPanel() {
  const [chosenId, choose] = useState<string | null>(null);
  const fight = game.value?.fight;
  if (!fight) {
    return (
      <Empty title="Nobody is here">
        When the player shares a room with anyone, this shows where they all stand, the odds both ways, why each monster did
        what it did, and the chance to win. To jump to a fight, click its room on the Map.
      </Empty>
    );
  }
  const { fighters, floor } = fight;
  const markers = fighters.map(markerOf);
  const foe = fighters.find(who => who.side === "enemy") ?? fighters[1];
  const chosen = fighters.find(who => who.id === chosenId) ?? foe;
  const reach = chosen?.reach ?? null;
  const nameOf = (id: string) => fighters.find(who => who.id === id)?.name ?? id;
  const has = (value: (who: FighterView) => unknown) => fighters.some(who => value(who) !== null);
  const reasons = fighters.filter(who => who.reasons.length > 0).sort((a, b) => Number(b === chosen) - Number(a === chosen));
  return (
    <div class="panel fight-panel">
      {fight.is_fighting ? <ChanceToWin /> : <h2>No fight just now</h2>}
      {floor && chosen && (
        <>
          <RoomLine floor={floor} markers={markers} from={chosen.position} reach={reach} />
          <p class="faint">
            {reach && `The bands are for ${chosen.name}: reach ${span(reach.min_range, reach.max_range)}, best at ${span(reach.optimal_min, reach.optimal_max)}.`}
            {floor.side_walls.map(wall => ` Wall ${wall.left && wall.right ? "on both sides" : wall.left ? "on the left" : "on the right"} at ${span(wall.from, wall.to)}.`)}
          </p>
        </>
      )}
      <table aria-label="Fighters">
        <thead>
          <tr>
            <th>Who</th>
            <th>Health</th>
            {floor && <th>At</th>}
            <th>Weapon</th>
            {has(who => who.stance) && <th>Stance</th>}
            {has(who => who.facing) && <th>Facing</th>}
            {has(who => who.ap) && <th>AP</th>}
          </tr>
        </thead>
        <tbody>
          {fighters.map((who, place) => (
            <tr key={who.id} class={who === chosen ? "chosen" : ""}>
              <th scope="row">
                <button class="link" aria-pressed={who === chosen} onClick={() => choose(who.id)}>
                  <Sign marker={markerOf(who, place)} /> {who.name}{who.count > 1 && ` ×${who.count}`}
                  {who.side !== "enemy" && who.side !== "player" && ` (${who.side})`}
                </button>
              </th>
              <td class="nowrap"><HealthBar share={who.health / who.hardiness} /> {who.health}/{who.hardiness}</td>
              {floor && <td>{who.position}</td>}
              <td>{who.weapon ?? "none"}{who.ammo !== null && ` (${who.ammo} left)`}</td>
              {has(who => who.stance) && <td>{who.stance}</td>}
              {has(who => who.facing) && <td>{who.facing !== null && (who.facing > 0 ? "end ▸" : "◂ start")}</td>}
              {has(who => who.ap) && <td>{who.ap}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {fight.left_out > 0 && <p class="faint">And {fight.left_out} more, farther off.</p>}
      <div class="odds-list">
        {(chosen?.side === "player" ? foe : chosen)?.odds.map(odds => <OddsCard odds={odds} nameOf={nameOf} />)}
      </div>
      <h3>Why, in the last round</h3>
      {reasons.length === 0 && <p class="faint">Each monster's rolls and choices appear here once it has had a turn.</p>}
      {reasons.map(who => <ul class="reasons" aria-label={who.name}>{who.reasons.map(line => <li>{line}</li>)}</ul>)}
    </div>
  );
}

function markerOf({ id, name, side, position, facing, health, hardiness }: FighterView, place: number): Marker {
  return { id, name, side, position, facing, sign: place === 0 ? "@" : String(place), health: health / hardiness, healthText: "" };
}

function ChanceToWin() {
  const { rate, is_running, failure } = chance.value ?? {};
  return (
    <>
      <h2 class="chance">
        Chance to win from here: <b>{rate ? percent(rate.value) : "…"}</b>{" "}
        {rate && <small>{margin(rate)}, in {counted(rate.runs, "fight")}{is_running && " so far"}</small>}
      </h2>
      {failure && <p class="bad">This fight cannot be simulated. {failure}</p>}
    </>
  );
}

function OddsCard({ odds: { attacker, defender, weapon, attack, refusal }, nameOf }: { odds: Odds; nameOf: (id: string) => string }) {
  const title = `${nameOf(attacker)} → ${nameOf(defender)}`;
  return (
    <div class="odds" role="group" aria-label={`Odds: ${title}`}>
      <h3>{title}{attack && <b>{attack.chance}%</b>}</h3>
      <p class="faint">
        With {weapon ?? "no weapon"}{attack?.distance != null && `, at ${attack.distance} (${attack.range})`}
      </p>
      {attack ? <Steps attack={attack} /> : <p>{refusal}</p>}
    </div>
  );
}

function Steps({ attack }: { attack: Attack }) {
  const times = (list: Attack["multipliers"]) => list.map(({ name, times }) => ` × ${times} (${name})`).join("");
  const signed = (number: number) => (number < 0 ? `−${-number}` : `+${number}`);
  return (
    <>
      <table>
        <tbody>
          {attack.steps.filter((step, place) => place === 0 || step.change !== 0).map(({ name, change, odds }, place) => (
            <tr>
              <th scope="row">{name}</th>
              <td class="number">{place > 0 && signed(change)}</td>
              <td class="number">{odds}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {attack.parts.map((part, place) => (
        <p>
          {place === 0 ? "Damage" : "And"} {part.dice} {part.damage_type}
          {place === 0 && attack.damage_bonus !== 0 && ` ${signed(attack.damage_bonus)}`}
          {times(attack.multipliers)}
          {place === 0 && attack.armor > 0 && ` less armor ${attack.armor}`}
          {times(part.resistances)}
          {part.wounds !== part.typical && `; scripts turn a typical ${part.typical} into ${part.wounds}`}
        </p>
      ))}
    </>
  );
}
