/** Moves tokens from where they were to where they are. */

const EASING = "cubic-bezier(.4, 0, .2, 1)";

const spotOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });
const isSameSpot = (a, b) => a.dataset.x === b.dataset.x && a.dataset.y === b.dataset.y;

/**
 * @param {SVGElement[]} old the tokens of the position before
 * @param {SVGElement} figures holds the tokens of this one
 * @returns {{unit: number, side: number, from: object, to: object}[]} the models that moved
 */
export function animateTokens(old, figures, depth, duration) {
  const left = new Set(old);
  const fresh = [...figures.querySelectorAll(".token")];
  const earlier = new Map();
  // Models that stood still are paired first, so that a loss does not shuffle the rest along.
  for (const fits of [isSameSpot, () => true]) {
    for (const token of fresh.filter((it) => !earlier.has(it))) {
      const match = [...left].find((it) => it.dataset.unit === token.dataset.unit && fits(it, token));
      if (left.delete(match)) earlier.set(token, match);
    }
  }
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) duration = 0;
  const timing = { duration, easing: EASING };
  const place = (token) => ({ transform: `translate(${token.dataset.x}px, ${depth - token.dataset.y}px)` });
  const moves = [];
  for (const token of fresh) {
    const before = earlier.get(token);
    if (!before) {
      token.animate({ opacity: [0, 1] }, timing);
      continue;
    }
    if (!isSameSpot(before, token)) {
      token.animate([place(before), place(token)], timing);
      const { unit, side } = token.dataset;
      moves.push({ unit: Number(unit), side: Number(side), from: spotOf(before), to: spotOf(token) });
    }
    const [from, to] = [before, token].map((it) => Number(it.dataset.facing ?? 0));
    const turn = ((to - from + 540) % 360) - 180;
    if (turn) token.querySelector(".figure").animate({ transform: [`rotate(${to - turn}deg)`, `rotate(${to}deg)`] }, timing);
  }
  for (const token of left) {
    figures.prepend(token);
    token.animate({ opacity: [1, 1, 0] }, { duration: duration * 2 }).onfinish = () => token.remove();
  }
  return moves;
}
