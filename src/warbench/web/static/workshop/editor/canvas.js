/** The map in the editor: drawing, picking, moving and reshaping pieces. */

import { latest, post } from "../../lib/api.js";
import { fill, s } from "../../lib/dom.js";
import { between, Board } from "../../table/board.js";
import { around, bounds, contains, crossesItself, fromStroke, handles, moved, onTable, outline, snap, spanning, STEP, tidy } from "./shapes.js";

/**
 * @typedef {import("./draft.js").Piece} Piece
 * @typedef {{type: Piece["type"], form: "rect" | "circle" | "points", entry?: object, index?: number}} Brush
 */

const HANDLE_PIXELS = 14;
const STROKE_PIXELS = 4;
const GRID_INCHES = 6;
const NO_FIGURES = '<svg><g class="tokens"></g></svg>';
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Canvas {
  /** What a drag draws. With none, it moves things. @type {Brush | null} */
  brush = null;
  /** @type {Piece | null} */
  selected = null;
  onselect = () => {};
  #draft;
  #flags;
  #layers;
  #drawn = "";

  /** `address` draws a draft's terrain. */
  constructor(draft, flags, address, signal) {
    this.#draft = draft;
    this.#flags = flags;
    this.board = new Board(signal);
    this.#layers = Object.fromEntries(["grid", "marked", "picked"].map((name) => [name, this.board.layer(name, true)]));
    this.board.tool = { grab: (at) => this.#grab(at), tap: (at) => this.#tap(at), key: (event) => this.#key(event) };
    this.repaint = latest(async () => {
      const { map, terrain, generate, side, objective } = draft.scenario;
      const key = JSON.stringify([map, terrain, generate && [generate, side, objective]]);
      if (key === this.#drawn) return;
      const { svg } = await post(address, draft.value, signal);
      this.#drawn = key;
      this.board.show({ ...map, ground: svg, figures: NO_FIGURES, tokens: [] });
      this.redraw();
    });
  }

  select(piece) {
    this.selected = piece;
    this.redraw();
    this.onselect();
  }

  use(brush) {
    this.brush = brush;
    this.board.svg.classList.toggle("drawing", Boolean(brush));
    this.select(brush ? null : this.selected);
  }

  /** Change the selected piece. `edit` may return the piece to select next. */
  change(edit) {
    const next = edit(this.selected, this.#draft.shape(this.selected));
    this.#draft.commit();
    this.select(next === undefined ? this.selected : next);
  }

  removeSelected() {
    this.change((piece) => (this.#draft.remove(piece), null));
  }

  redraw() {
    const { board } = this;
    const draft = this.#draft;
    if (this.selected && !draft.shape(this.selected)) this.selected = null;
    if (!board.map) return;
    const { width, depth } = board.map;
    const lines = (size, line) => Array.from({ length: Math.ceil(size / GRID_INCHES) - 1 }, (_, at) => line((at + 1) * GRID_INCHES));
    fill(this.#layers.grid, s("path", { d: [...lines(width, (x) => `M${x} 0V${depth}`), ...lines(depth, (y) => `M0 ${depth - y}H${width}`)].join("") }));
    fill(this.#layers.marked, draft.pieces().map((piece) => {
      const shape = draft.shape(piece);
      const style = piece.type === "side" ? { "--side": this.#flags[piece.index].colour } : {};
      if (piece.type === "terrain" && !draft.entry(piece).name) return null;
      const label = piece.type === "side" ? board.label(bounds(shape), draft.entry(piece).name) : board.label(bounds(shape), draft.name(piece), "faint");
      return s("g", { class: piece.type, style }, piece.type !== "terrain" && this.#path(shape), label);
    }));
    const shape = this.selected && draft.shape(this.selected);
    fill(this.#layers.picked, shape && [this.#path(shape), handles(shape).map((it) => board.at(it, s("circle.grip", { r: 6 })))]);
  }

  #path(shape) {
    return s("path", { d: `M${outline(shape).map(([x, y]) => this.board.xy({ x, y })).join("L")}z` });
  }

  #preview(shape, isMove) {
    const box = bounds(shape);
    const size = shape.circle ? `${shape.circle[2]}" radius` : `${tidy(box.width)}" × ${tidy(box.depth)}"`;
    fill(this.#layers.picked, this.#path(shape), this.board.label(box, isMove ? `${tidy(box.x)}", ${tidy(box.y)}"` : size));
  }

  /** The smallest first, so that a ford can be picked out of its river. */
  #piecesAt(at) {
    const area = (piece) => {
      const { width, depth } = bounds(this.#draft.shape(piece));
      return width * depth;
    };
    return this.#draft.pieces().filter((it) => contains(this.#draft.shape(it), at)).sort((a, b) => area(a) - area(b));
  }

  #grab(start) {
    const draft = this.#draft;
    const shape = this.selected && draft.shape(this.selected);
    const [grip] = (shape ? handles(shape) : []).filter((it) => between(it, start) <= this.board.pixels(HANDLE_PIXELS))
      .sort((a, b) => between(a, start) - between(b, start));
    // The middle of a small piece is for moving it, however near its corners are.
    if (grip && between(grip, start) < between(bounds(shape), start)) return this.#dragging(this.selected, grip.to, false);
    if (this.brush) return this.#drawing(start);
    const piece = shape && contains(shape, start) && this.selected.type !== "side" ? this.selected : this.#piecesAt(start)[0];
    return piece && this.#dragging(piece, (at) => moved(draft.shape(piece), snap(at.x - start.x), snap(at.y - start.y)), true);
  }

  #dragging(piece, shapeAt, isMove) {
    const draft = this.#draft;
    const { width, depth } = draft.scenario.map;
    const inside = ({ x, y }) => ({ x: Math.min(width, Math.max(0, x)), y: Math.min(depth, Math.max(0, y)) });
    const fitted = (at) => onTable(shapeAt(isMove ? at : inside(at)), draft.scenario.map, piece.type === "side");
    return {
      move: (at) => this.#preview(fitted(at), isMove),
      cancel: () => this.redraw(),
      drop: (at) => {
        const shape = fitted(at);
        if (!shape.points || !crossesItself(shape.points)) draft.reshape(piece, shape);
        draft.commit();
        this.select(piece);
      },
    };
  }

  #drawing(from) {
    const { width, depth } = this.#draft.scenario.map;
    const inside = ({ x, y }) => ({ x: Math.min(width, Math.max(0, x)), y: Math.min(depth, Math.max(0, y)) });
    const start = { x: snap(inside(from).x), y: snap(inside(from).y) };
    const { form } = this.brush;
    const stroke = [Object.values(inside(from))];
    function shapeAt(at) {
      stroke.push(Object.values(inside(at)));
      return form === "rect" ? spanning(start, inside(at)) : form === "circle" ? around(start, at) : { points: stroke };
    }
    return {
      move: (at) => this.#preview(shapeAt(at), false),
      cancel: () => this.redraw(),
      drop: (at) => {
        const shape = shapeAt(at);
        this.#place(shape.points ? fromStroke(stroke, this.board.pixels(STROKE_PIXELS)) : shape);
      },
    };
  }

  #place(shape) {
    const { type, entry, index } = this.brush;
    if (!shape) return this.redraw();
    const piece = type === "side" ? { type, index } : this.#draft.add(type, entry, shape);
    this.#draft.reshape(piece, shape);
    this.#draft.commit();
    this.selected = piece;
    return this.use(null);
  }

  #tap(at) {
    const [x, y] = [snap(at.x), snap(at.y)];
    if (this.brush?.form === "circle") return this.#place({ circle: [x, y, 3] });
    if (this.brush?.form === "rect") return this.#place({ rect: [x - 3, y - 2, 6, 4] });
    if (this.brush) return this.#place(moved({ points: [[-3.5, 0], [-2, -2.5], [1.5, -2], [3.5, 0.5], [2, 2.5], [-1.5, 2]] }, x, y));
    // Tapping again goes through the pieces that overlap there.
    const under = this.#piecesAt(at);
    const current = under.findIndex((it) => it.type === this.selected?.type && it.index === this.selected.index);
    return this.select(under[(current + 1) % under.length] ?? null);
  }

  #key({ key, shiftKey }) {
    const { width, depth } = this.#draft.scenario.map;
    if (key === "Escape") this.use((this.selected = null));
    else if (key === "Enter" && this.brush) this.#tap({ x: width / 2, y: depth / 2 });
    else if (this.selected && ["Delete", "Backspace"].includes(key)) this.removeSelected();
    else if (this.selected && NUDGES[key]) {
      const step = NUDGES[key].map((it) => it * (shiftKey ? 6 * STEP : STEP));
      this.change((piece, shape) => this.#draft.reshape(piece, moved(shape, ...step)));
    } else return false;
    return true;
  }
}
