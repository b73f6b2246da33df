/** A game's scenarios, to edit or to start a new one from. */

import { path, remove } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { iconButton, masthead } from "../lib/ui.js";
import { chooseGame, confirmDelete, gameField, iconLinks, revisit } from "./common.js";

export async function show(root, [name], signal) {
  const chosen = await chooseGame(name, signal);
  const { game } = chosen;
  const base = game.scenarios.find((it) => it.name === "mirror") ?? game.scenarios.at(-1);
  const blank = h("a.plan.blank", { href: path`#/editor/${game.name}/${base.name}/new` },
    icon("plus"), h("h3", "A new scenario"), h("small", "Start from an empty table"));
  const shelf = (title, note, tiles) => h("section.plans", h("h2", title), h("p.note", note), h("div", tiles));
  fill(root, h("div.sheet.workshop",
    masthead("Scenarios", "Draw terrain, place deployment zones and objectives, and pick the forces.",
      gameField(chosen, (to) => path`#/scenarios/${to}`)),
    shelf("Your own", "These are in the gallery and the lab too.", [blank, game.scenarios.filter((it) => it.is_own).map((it) => tile(game, it))]),
    shelf("Start from one of these", "You edit a copy, and the original stays as it is.", game.scenarios.filter((it) => !it.is_own).map((it) => tile(game, it)))));
}

function tile(game, { name, title, is_own }) {
  const resource = path`/games/${game.name}/scenarios/${name}`;
  const action = iconLinks(title);
  const discard = () => confirmDelete(`“${title}”`, () => remove(resource).then(() => revisit()));
  return h("article.plan",
    h("a", { href: path`#/editor/${game.name}/${name}`, "aria-label": `Edit ${title}` },
      h("img", { src: `/api${resource}/map.svg${is_own ? `?at=${Date.now()}` : ""}`, alt: "", loading: "lazy" }), h("h3", title)),
    h("div.row",
      action("play", "Play", path`#/new/${game.name}/${name}`), action("flask", "Playtest", path`#/lab/${game.name}/${name}`),
      action("download", "Download", `/api${resource}/download`, { download: true }),
      is_own && iconButton("trash", `Delete ${title}`, discard)));
}
