/** The units' cards, by side. */

import { drawn, fill, h } from "../lib/dom.js";
import { playerName } from "../lib/seats.js";
import { flag } from "../lib/ui.js";

export class Cards {
  element = h("section.roster", { "aria-label": "Units", tabindex: 0 });
  #drawn = new Map();
  #inSight = null;

  constructor(sides, onpick) {
    this.sides = sides;
    this.element.addEventListener("click", (event) => {
      const unit = Number(event.target.closest(".card")?.dataset.unit ?? -1);
      if (unit >= 0) onpick(unit);
    });
  }

  show(cards, players) {
    const before = this.#drawn;
    this.#drawn = new Map();
    const elementOf = ({ html }) => {
      const element = (!this.#drawn.has(html) && before.get(html)) || drawn(html);
      this.#drawn.set(html, element);
      return element;
    };
    // With one card a side, the game's own order is a ranking, and needs no headings.
    const isOneEach = new Set(cards.map((card) => card.side)).size === cards.length;
    const lostLast = (a, b) => a.lost - b.lost;
    const groups = isOneEach ? [[null, cards]] : [...new Set(cards.map((card) => card.side))].sort((a, b) => a - b)
      .map((side) => [side, cards.filter((card) => card.side === side).sort(lostLast)]);
    const top = this.element.scrollTop;
    fill(this.element, groups.map(([side, own]) => [
      this.sides[side] && h("h2", flag(this.sides[side]), h("small", playerName(players[side]))),
      h("div.cards", own.map(elementOf)),
    ]));
    this.element.scrollTop = top;
  }

  /** Mark the unit that acts, those it may pick, and the one that it has. */
  mark({ active, targets = [], aimed } = {}) {
    for (const card of this.#drawn.values()) {
      const unit = Number(card.dataset.unit);
      card.classList.toggle("active", unit >= 0 && unit === active);
      card.classList.toggle("target", targets.includes(unit));
      card.classList.toggle("aimed", unit >= 0 && unit === aimed);
    }
    const wanted = aimed >= 0 ? aimed : active;
    if (wanted !== this.#inSight) this.reveal(wanted);
    this.#inSight = wanted;
  }

  reveal(unit, flash = false) {
    const card = unit >= 0 && this.element.querySelector(`.card[data-unit="${unit}"]`);
    if (!card) return;
    card.scrollIntoView({ block: "nearest" });
    if (flash) card.animate({ boxShadow: ["0 0 0 6px #2f7fd6", "0 0 0 0 #2f7fd6"] }, 900);
  }
}
