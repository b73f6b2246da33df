/** A form for a game's options. */

import { h } from "./dom.js";
import { checkbox, field, inWords, select } from "./ui.js";

/**
 * @typedef {{name: string, value: boolean | number | string, help: string, origin: string,
 *   choices: (number | string)[], low: number, high: number}} Option
 * @param {Option[]} options
 * @param {(name: string, value: boolean | string) => void} onchange
 */
export function optionFields(options, onchange) {
  return h("div.fields", options.map((option) => optionField(option, onchange)));
}

export const isGuess = (option) => option.origin === "reconstructed";

function optionField({ name, value, help, choices, low, high }, onchange) {
  const change = (to) => onchange(name, to);
  if (typeof value === "boolean") {
    return h("div.field", checkbox(inWords(name), value, change), help && h("small", help));
  }
  if (choices.length) {
    return field(inWords(name), select(choices.map((it) => [it, it]), value, change), help);
  }
  const kind = typeof value === "number" ? { type: "number", min: low, max: high, step: "any" } : {};
  const input = h("input", { ...kind, value, oninput: () => change(input.value) });
  return field(inWords(name), input, help);
}
