/** A see-through copy of a unit where it might go, with a handle to turn it by. */

import { s } from "../lib/dom.js";
import { between, centreOf } from "./board.js";

const HANDLE_PIXELS = 30;
const GRIP_PIXELS = 18;

function radiusOf(board, unit) {
  const tokens = board.tokensOf(unit);
  return tokens.length ? centreOf(tokens).radius : board.map.width / 50;
}

function handleAt(board, unit, { x, y, facing }) {
  const [away, angle] = [radiusOf(board, unit) + board.pixels(HANDLE_PIXELS), (facing * Math.PI) / 180];
  return { x: x + away * Math.sin(angle), y: y + away * Math.cos(angle) };
}

export const isOnHandle = (board, unit, spot, at) =>
  between(handleAt(board, unit, spot), at) <= board.pixels(GRIP_PIXELS);

export const isOnGhost = (board, unit, spot, at) =>
  between(spot, at) <= radiusOf(board, unit) + board.pixels(10);

/** `origin` is the point of the unit, as it stands, that lands on the `spot`. */
export function ghost(board, unit, spot, { origin, turns, colour, isLegal = true }) {
  const figures = board.figuresOf(unit).map((token) => {
    const figure = token.querySelector(".figure").cloneNode(true);
    if (token.dataset.facing !== undefined) figure.setAttribute("transform", `rotate(${spot.facing})`);
    const from = origin ?? centreOf(board.tokensOf(unit));
    return board.at({ x: spot.x + (token.dataset.x - from.x), y: spot.y + (token.dataset.y - from.y) }, figure);
  });
  const radius = radiusOf(board, unit);
  const handle = handleAt(board, unit, spot);
  return s("g.ghost", { class: !isLegal && "illegal" },
    turns && s("path.stalk", { d: `M${board.xy(spot)}L${board.xy(handle)}` }),
    s("g.body", figures.length ? figures : board.at(spot, s("circle", { r: radius, fill: colour }))),
    board.at(spot, s("circle.ring", { r: radius * 1.1 })),
    turns && board.at(handle, s("g.handle",
      s("circle", { r: 10 }), s("path", { d: "M-4.5 2.5 0-3.5 4.5 2.5", transform: `rotate(${spot.facing})` }))));
}
