/** A spending screen: the purse, and what it can and cannot buy. */

import { h } from "../lib/dom.js";

export function shopFront({ title, purse, offers }, hinted, take) {
  const groups = new Map();
  for (const offer of offers) groups.set(offer.group, [...(groups.get(offer.group) ?? []), offer]);
  const tile = ({ name, price, text, choice, refusal }) =>
    h("button.offer", { disabled: choice === null, class: choice !== null && choice === hinted && "hinted", onclick: () => take(choice), "data-key": `choice${choice}` },
      h("span", h("b", name), price && h("span.price", price)),
      text && h("small", text),
      choice === null && refusal && h("em", refusal));
  const affordableFirst = (a, b) => (a.choice === null) - (b.choice === null);
  const isBare = (stock) => stock.every((offer) => offer.choice === null);
  return h("div.shop",
    h("div.purse", h("h3", title), h("dl", purse.map(([name, amount]) => h("div", h("dd", amount), h("dt", name))))),
    [...groups].sort(([, a], [, b]) => isBare(a) - isBare(b)).map(([group, stock]) =>
      h("section", h("h3.kicker", group), h("div.offers", stock.sort(affordableFirst).map(tile)))));
}
