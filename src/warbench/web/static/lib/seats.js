/** Who plays each side. A seating is `{players, real_dice}`, as the server takes it. */

import { h } from "./dom.js";
import { checkbox, field, flag, select } from "./ui.js";

export const PERSON = "human";

const NAMES = new Map([
  [PERSON, "A person"],
  ["random", "Bot: random"],
  ["plain", "Bot: beginner"],
  ["tactician", "Bot: tactician"],
  ["search-light", "Bot: thinks a little"],
  ["search", "Bot: thinks ahead"],
  ["search-deep", "Bot: thinks hard"],
]);

export const playerName = (player) => NAMES.get(player) ?? `Bot: ${player}`;

/** A row for each side, which changes `seating` in place. `more(number)` adds to a row. */
export function seatRows(sides, bots, seating, { more, onchange } = {}) {
  const offered = [PERSON, ...bots, ...seating.players];
  const players = [...new Set([...NAMES.keys(), ...offered])].filter((it) => offered.includes(it));
  const row = (side, number) => {
    const seat = (player) => {
      seating.players[number] = player;
      onchange?.();
    };
    const useRealDice = (isReal) => {
      seating.real_dice = seating.real_dice.filter((other) => other !== number);
      if (isReal) seating.real_dice.push(number);
    };
    return h("fieldset.seat", { style: { "--side": side.colour } },
      h("legend", flag(side)),
      field("Played by", select(players.map((it) => [it, playerName(it)]), seating.players[number], seat)),
      more?.(number),
      checkbox("Real dice", seating.real_dice.includes(number), useRealDice));
  };
  return h("div.seats", sides.map(row));
}
