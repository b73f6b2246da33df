/** A game's options as a form that marks what has been changed. */

import { fill, h } from "../lib/dom.js";
import { isGuess, optionFields } from "../lib/options.js";
import { inWords } from "../lib/ui.js";
import { button, textInput } from "./common.js";

const GUESSED = "Where the designer's posts give no figure, these are our reconstruction. If you own the rulebook, put them right.";

/** `changed` holds the values that differ from the options' own, and is kept up to date. */
export function optionEditor(options, changed, onchange) {
  const boxes = new Map(options.map((option) => [option, optionBox(option, changed, onchange)]));
  const group = (title, note, members) => members.length > 0 && h("section.panel.stack",
    h("div", h("h2", title), note && h("p.note", note)), h("div.fields.options", members.map((it) => boxes.get(it))));
  const groups = [group("Numbers that we guessed", GUESSED, options.filter(isGuess)), group("Options", "", options.filter((it) => !isGuess(it)))];
  const none = h("p.note", { hidden: true }, "No option matches.");
  function search(words) {
    for (const [{ name, help }, box] of boxes) box.hidden = !`${inWords(name)} ${help}`.toLowerCase().includes(words.trim().toLowerCase());
    for (const section of groups.filter(Boolean)) section.hidden = !section.querySelector(".option:not([hidden])");
    none.hidden = groups.some((section) => section && !section.hidden);
  }
  return h("div.stack",
    options.length > 12 && h("div.row", textInput("", search, { type: "search", placeholder: "Search options", "aria-label": "Search options" })),
    groups, none);
}

function optionBox(option, changed, onchange) {
  const { name, value } = option;
  const box = h("div.option");
  const shown = value === true ? "on" : value === false ? "off" : value === "" ? "empty" : value;
  const reset = button("undo", `Back to ${shown}`, () => {
    set(name, value);
    draw();
    box.querySelector("input, select").focus();
  }, { class: "plain", "aria-label": `${inWords(name)}: back to ${shown}` });
  const isSame = (to) => (typeof value === "number" && to !== "" ? Number(to) === value : String(to) === String(value));
  function mark() {
    reset.hidden = !(name in changed) || isSame(changed[name]);
    box.classList.toggle("changed", !reset.hidden);
  }
  function set(_, to) {
    if (isSame(to)) delete changed[name];
    else changed[name] = to;
    mark();
    onchange();
  }
  function draw() {
    const given = changed[name] ?? value;
    const typed = typeof value === "number" ? Number(given) : typeof value === "string" ? String(given) : given;
    fill(box, optionFields([{ ...option, value: typed }], set).firstChild, reset);
    mark();
  }
  draw();
  return box;
}
