/** The kind of attack and its situation, as controls. */

import { fill, h } from "../lib/dom.js";
import { optionFields } from "../lib/options.js";
import { inWords } from "../lib/ui.js";
import { segmented } from "./common.js";

/** It sets `attack` and `situation` in `wanted`. */
export function attackControls(attacks, wanted, onchange) {
  const controls = h("div.stack.situation");
  function choose(name) {
    const { help, situation } = attacks.find((it) => it.name === name);
    Object.assign(wanted, { attack: name, situation: {} });
    const set = (option, value) => {
      if (value === "") delete wanted.situation[option];
      else wanted.situation[option] = value;
      onchange?.();
    };
    fill(controls, h("p.note", help), optionFields(situation, set));
  }
  choose(attacks[0].name);
  const kinds = attacks.map(({ name }) => [name, inWords(name)]);
  return [attacks.length > 1 && segmented("Kind of attack", kinds, wanted.attack, (name) => (choose(name), onchange?.())), controls];
}

export function noAttacks(game) {
  return h("div.panel.empty", h("h2", "No attacks to work out"), h("p", `${game.title} declares no matchups.`));
}
