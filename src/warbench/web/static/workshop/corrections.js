/** A game's options and tables, corrected and kept; and its rulebook, with them in force. */

import { get, latest, path, post, put } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { masthead, plural, setTitle, toast } from "../lib/ui.js";
import { busying, button, chooseGame, documentFrame, gameField, link, memory, notices, revisit, tabs } from "./common.js";
import { optionEditor } from "./options.js";
import { tableEditor } from "./sheet.js";

export async function show(root, [name, section], signal) {
  const chosen = await chooseGame(name, signal);
  const { game } = chosen;
  const address = path`/games/${game.name}/corrections`;
  const { options, tables, kept, problem } = await get(address, signal);
  const unsaved = memory("corrections", game.name);
  let keptText = JSON.stringify(kept);
  // Changes to what has since been replaced, say by fitted prices, would silently undo that.
  let base = keptText;
  const wanted = unsaved.read()?.base === base ? unsaved.read().wanted : structuredClone(kept);
  setTitle(game.title);

  const messages = h("div.stack", { role: "alert" }, notices(problem));
  const standing = h("span.note", { role: "status" });
  const keep = button("tick", "Keep these changes", async () => {
    const sent = JSON.stringify(wanted);
    const { warnings } = await busying(dock, put)(address, wanted, signal);
    [keptText, base] = [sent, JSON.stringify((await get(address)).kept)];
    fill(messages, notices("", warnings));
    showStanding();
    toast("Kept. New games, odds and lab runs now use them.");
  }, { class: "primary" });
  const discard = button(null, "Discard", () => (unsaved.forget(), revisit()));
  const reset = button("undo", "Back to as published", () => {
    Object.assign(wanted, { options: {}, tables: {} });
    sections.open();
    changed();
  }, { class: "plain" });
  const test = link("scales", "Did it matter?", path`#/lab/${game.name}/${game.scenarios[0].name}/compare`);
  const dock = h("div.dock.stack", messages, h("div.row", keep, discard, test, reset, standing));

  function showStanding() {
    const isDirty = JSON.stringify(wanted) !== keptText;
    const counts = [[wanted.options, "option"], [wanted.tables, "table"]]
      .map(([changes, noun]) => Object.keys(changes).length > 0 && plural(Object.keys(changes).length, noun)).filter(Boolean);
    keep.disabled = !isDirty && !problem;
    discard.hidden = !isDirty;
    reset.hidden = counts.length === 0;
    test.hidden = isDirty || counts.length === 0;
    fill(standing, counts.length ? `${counts.join(" and ")} changed` : "As published", isDirty ? ", not kept yet." : ".");
    if (isDirty) unsaved.write({ base, wanted });
    else unsaved.forget();
  }
  const check = busying(dock, latest(async (isLatest) => {
    const checked = await post(`${address}/check`, wanted, signal);
    if (!isLatest()) return;
    fill(messages, notices(checked.problem));
    if (checked.problem) keep.disabled = true;
  }));
  function changed() {
    check();
    showStanding();
  }

  const rulebook = path`/api/games/${game.name}/rulebook`;
  const sections = tabs({
    ...(options.length > 0 && { Options: () => optionEditor(options, wanted.options, changed) }),
    ...(Object.keys(tables).length > 0 && { Tables: () => tableEditor(tables, wanted.tables, changed) }),
    Rulebook: () => documentFrame(rulebook, `The rules of ${game.title}`),
  }, { tables: "Tables", rulebook: "Rulebook" }[section]);
  showStanding();
  fill(root, h("div.sheet.workshop",
    masthead([h("a.kicker", { href: "#/games" }, "Your games"), game.title],
      "Correct any number. What you keep applies to every new game, to the odds and to the lab, unless a scenario sets its own.",
      gameField(chosen, (to) => path`#/corrections/${to}`)),
    sections.element, dock));
}
