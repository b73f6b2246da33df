/** The scenario editor. `#/editor/GAME/SCENARIO/new` starts from that scenario's bare table. */

import { get, latest, path, post, put } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { iconButton, plural, setTitle, toast } from "../../lib/ui.js";
import { busying, button, chooseGame, memory, notices, revisit, tabs, textInput } from "../common.js";
import { optionEditor } from "../options.js";
import { tableEditor } from "../sheet.js";
import { Canvas } from "./canvas.js";
import { Draft, filledOut } from "./draft.js";
import { mapTab } from "./map.js";
import { sidesTab } from "./sides.js";

export async function show(root, [gameName, source, fresh], signal) {
  const under = path`/games/${gameName}`;
  const [{ game }, editable, { lists }, corrections] = await Promise.all([
    chooseGame(gameName, signal),
    get(under + path`/scenarios/${source}/draft`, signal),
    get(`${under}/contents`, signal),
    get(`${under}/corrections`, signal),
  ]);
  const stock = { ...editable, game, lists };
  const opened = filledOut(editable.draft);
  if (fresh) Object.assign(opened.scenario, { title: "A new scenario", about: "", terrain: [], zone: [], objective: [], generate: undefined });
  else if (!editable.can_replace) opened.scenario.title = `${opened.scenario.title || source}, my way`;

  let keptAs = editable.can_replace && !fresh ? source : null;
  let unsaved = memory("scenario", gameName, source, fresh);
  const draft = new Draft(opened);
  let keptText = draft.text;
  if (unsaved.read()) {
    draft.value = unsaved.read();
    draft.commit();
    toast("Your unsaved changes are still here.");
  }

  const canvas = draft.scenario.map && new Canvas(draft, editable.flags, under + path`/draft/map?ground=${editable.ground}`, signal);
  const bills = editable.flags.map(() => h("p.note"));
  const messages = h("div.stack", { role: "alert" });
  const remarks = h("div.stack");
  const standing = h("span.note", { role: "status" });
  const title = textInput(draft.scenario.title, (to) => ((draft.scenario.title = to), draft.commit()), { class: "title", "aria-label": "Title", maxlength: 80 });
  const undo = iconButton("undo", "Undo", () => travel(-1));
  const redo = iconButton("redo", "Redo", () => travel(1));
  const discard = button(null, "Discard changes", () => (unsaved.forget(), revisit()), { class: "plain" });
  const then = (page) => async () => {
    if (!keptAs || draft.text !== keptText) await save();
    location.hash = path`#/${page}/${gameName}/${keptAs}`;
  };
  const actions = [
    button("tick", "Save", () => save().then(() => toast("Saved. It is in the gallery and the lab.")), { class: "primary" }),
    button("play", "Play", then("new")),
    button("flask", "Playtest", then("lab")),
  ];
  const dock = h("div.dock.stack", messages, h("div.row", actions, discard, standing));

  const check = busying(dock, latest(async (isLatest) => {
    const { problem, warnings, forces } = await post(`${under}/draft/check`, draft.value, signal);
    if (!isLatest()) return;
    fill(messages, notices(problem));
    fill(remarks, notices("", warnings));
    for (const action of actions) action.disabled = Boolean(problem);
    bills.forEach((bill, side) => fill(bill, forces[side] && `${plural(forces[side].points, "point")} in ${plural(forces[side].units.length, "unit")}`));
  }));
  function showStanding() {
    const isDirty = draft.text !== keptText;
    [undo.disabled, redo.disabled] = [!draft.canTravel(-1), !draft.canTravel(1)];
    discard.hidden = !isDirty;
    fill(standing, keptAs && !isDirty ? "Saved." : "Not saved yet.");
    setTitle(draft.scenario.title);
    if (isDirty) unsaved.write(draft.value);
    else unsaved.forget();
  }
  draft.onchange = () => {
    canvas?.redraw();
    canvas?.repaint();
    check();
    showStanding();
  };
  function travel(steps) {
    if (!draft.canTravel(steps)) return;
    const wasOnMap = document.activeElement === canvas?.board.svg;
    draft.travel(steps);
    title.value = draft.scenario.title;
    sections.open();
    if (wasOnMap) canvas.board.svg.focus({ preventScroll: true });
  }
  let saving = Promise.resolve();
  // One at a time, so that a double click cannot make two scenarios.
  const save = () => (saving = saving.catch(() => {}).then(async () => {
    const sent = draft.text;
    const kept = await (keptAs ? put(under + path`/scenarios/${keptAs}`, draft.value) : post(`${under}/scenarios`, draft.value));
    unsaved.forget();
    [keptAs, keptText, unsaved] = [kept.name, sent, memory("scenario", gameName, kept.name, undefined)];
    if (!signal.aborted) history.replaceState(null, "", path`#/editor/${gameName}/${keptAs}`);
    showStanding();
  }));
  addEventListener("keydown", (event) => {
    const steps = (event.ctrlKey || event.metaKey) && { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
    if (!steps || event.target.matches("input, textarea")) return;
    event.preventDefault();
    travel(steps);
  }, { signal });

  const { kept } = corrections;
  const options = corrections.options.map((it) => ({ ...it, value: kept.options[it.name] ?? it.value }));
  const tables = { ...corrections.tables, ...kept.tables };
  const commit = () => draft.commit();
  const onlyHere = (what, editor) => h("div.stack",
    h("p.note", `These ${what} are for this scenario alone. `, h("a", { href: path`#/corrections/${gameName}/${what}` }, "Change them for the whole game")), editor);
  const sections = tabs({
    ...(canvas && { Map: () => mapTab(draft, canvas, stock) }),
    Sides: () => h("div.stack", sidesTab(draft, stock, bills, () => sections.open()), remarks),
    ...(options.length > 0 && { Options: () => onlyHere("options", optionEditor(options, draft.scenario.options, commit)) }),
    ...(Object.keys(tables).length > 0 && { Tables: () => onlyHere("tables", tableEditor(tables, draft.value.tables, commit)) }),
  });

  await canvas?.repaint();
  draft.onchange();
  fill(root, h("div.sheet.workshop.editor",
    h("header.masthead", h("div", h("a.kicker", { href: path`#/scenarios/${gameName}` }, `${game.title} scenarios`), h("h1", title)), h("div.row", undo, redo)),
    sections.element, dock));
}
