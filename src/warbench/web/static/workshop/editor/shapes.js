/**
 * Shapes as a scenario has them, in inches from the south-west corner. None is changed in place.
 * @typedef {{rect: number[]} | {circle: number[]} | {points: number[][]}} Shape
 */

export const STEP = 0.5;
const CIRCLE_CORNERS = 40;

export const snap = (inches) => Math.round(inches / STEP) * STEP;
export const tidy = (inches) => Math.round(inches * 100) / 100;
const within = (value, low, high) => Math.max(low, Math.min(high, value));

export function outline({ rect, circle, points }) {
  if (points) return points;
  if (rect) {
    const [x, y, width, depth] = rect;
    return [[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]];
  }
  const [x, y, radius] = circle;
  const angle = (corner) => (2 * Math.PI * corner) / CIRCLE_CORNERS;
  return Array.from({ length: CIRCLE_CORNERS }, (_, it) => [x + radius * Math.cos(angle(it)), y + radius * Math.sin(angle(it))]);
}

export function bounds(shape) {
  const [xs, ys] = [0, 1].map((axis) => outline(shape).map((point) => point[axis]));
  const [west, east, south, north] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { west, east, south, north, x: (west + east) / 2, y: (south + north) / 2, width: east - west, depth: north - south };
}

export function contains(shape, { x, y }) {
  const crosses = ([ax, ay], [bx, by]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  return outline(shape).filter((point, at, all) => crosses(point, all.at(at - 1))).length % 2 === 1;
}

export function moved({ rect, circle, points }, east, north) {
  const shift = ([x, y, ...size]) => [tidy(x + east), tidy(y + north), ...size];
  return rect ? { rect: shift(rect) } : circle ? { circle: shift(circle) } : { points: points.map(shift) };
}

/** Moved back, if need be, until its middle is on the table; or all of it, if it must be `whole`. */
export function onTable(shape, table, whole) {
  if (whole) shape = { rect: shape.rect.with(2, Math.min(shape.rect[2], table.width)).with(3, Math.min(shape.rect[3], table.depth)) };
  const { x, y, width, depth } = bounds(shape);
  const [across, up] = whole ? [width / 2, depth / 2] : [0, 0];
  return moved(shape, within(x, across, table.width - across) - x, within(y, up, table.depth - up) - y);
}

/** Clockwise, about its middle. */
export function turned(shape, degrees) {
  const { x, y } = bounds(shape);
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  return { points: outline(shape).map(([px, py]) => [x + (px - x) * cos + (py - y) * sin, y - (px - x) * sin + (py - y) * cos].map(tidy)) };
}

/** As the other side sees it: half a turn about the middle of the table. */
export function opposite(shape, table) {
  if (shape.points) return { points: shape.points.map(([x, y]) => [tidy(table.width - x), tidy(table.depth - y)]) };
  const { x, y } = bounds(shape);
  return moved(shape, table.width - 2 * x, table.depth - 2 * y);
}

export function resized(shape, width, depth) {
  const box = bounds(shape);
  if (shape.rect) return { rect: [box.west, box.south, width, depth] };
  const stretch = ([x, y]) => [box.west + ((x - box.west) * width) / box.width, box.south + ((y - box.south) * depth) / box.depth];
  return { points: shape.points.map((point) => stretch(point).map(tidy)) };
}

/** The rectangle with these two corners, on the grid. */
export function spanning(a, b) {
  const span = (from, to) => [Math.min(from, snap(to)), Math.max(STEP, Math.abs(snap(to) - from))].map(tidy);
  const [[x, width], [y, depth]] = [span(a.x, b.x), span(a.y, b.y)];
  return { rect: [x, y, width, depth] };
}

export const around = (centre, to) => ({ circle: [centre.x, centre.y, Math.max(STEP, snap(Math.hypot(to.x - centre.x, to.y - centre.y)))] });

/** The points that reshape it. Each has `to(point)`, which gives the shape with it dragged there. */
export function handles(shape) {
  if (shape.circle) {
    const [x, y, radius] = shape.circle;
    return [{ x: x + radius, y, to: (at) => around({ x, y }, at) }];
  }
  return outline(shape).map(([x, y], corner, all) => {
    const [farX, farY] = all[(corner + 2) % all.length];
    const to = (at) => (shape.rect ? spanning({ x: farX, y: farY }, at) : { points: all.with(corner, [snap(at.x), snap(at.y)]) });
    return { x, y, to };
  });
}

/** A stroke of the hand as an outline of a few corners. One that crosses itself gives its hull. */
export function fromStroke(stroke, tolerance) {
  const points = simplified(stroke, tolerance).map((point) => point.map(tidy));
  const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  if (gap(points[0], points.at(-1)) < 3 * tolerance) points.pop();
  const closed = crossesItself(points) ? hull(points) : points;
  return closed.length >= 3 ? { points: closed } : null;
}

const turn = ([ax, ay], [bx, by], [cx, cy]) => (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);

export function crossesItself(points) {
  const edges = points.map((point, at) => [points.at(at - 1), point]);
  const straddles = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0;
  return edges.some((one, at) => edges.slice(at + 1).some((other) => straddles(one, other) && straddles(other, one)));
}

// Ramer, Douglas and Peucker's method.
function simplified(points, tolerance) {
  if (points.length < 3) return points;
  const [first, last] = [points[0], points.at(-1)];
  const length = Math.hypot(last[0] - first[0], last[1] - first[1]);
  const offsets = points.map((it) => (length > tolerance ? Math.abs(turn(first, last, it)) / length : Math.hypot(it[0] - first[0], it[1] - first[1])));
  const furthest = offsets.indexOf(Math.max(...offsets));
  if (offsets[furthest] <= tolerance) return [first, last];
  return [...simplified(points.slice(0, furthest + 1), tolerance).slice(0, -1), ...simplified(points.slice(furthest), tolerance)];
}

function hull(points) {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  function half(ordered) {
    const chain = [];
    for (const point of ordered) {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  }
  return [...half(sorted), ...half(sorted.toReversed())];
}
