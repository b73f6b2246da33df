/** Line icons, on a 24 by 24 grid. */

import { s } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6c-2-1.5-5-2-8-2v14c3 0 6 .5 8 2 2-1.5 5-2 8-2V4c-3 0-6 .5-8 2zv14",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13v2M14.5 13v2M2 13v2M22 13v2",
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M6 21V4h12l-3 4 3 4H6",
  forward: "M9 5l7 7-7 7",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  left: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  pause: "M8 5v14M16 5v14",
  people: "M5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2 20c0-7 13-7 13 0M15 5c4 0 4 6 0 6M18 15c3 1 4 3 4 5",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M5 21c0-8 14-8 14 0",
  play: "M7 5l12 7-12 7z",
  plus: "M5 12h14M12 5v14",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  report: "M6 3h9l4 4v14H6zM10 12h5M10 16h5",
  right: "M20 5v5h-5M19.5 10A8 8 0 1 0 19 16",
  ruler: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2",
  skip: "M4 6l8 6-8 6zM13 6l8 6-8 6z",
  tick: "M5 13l5 5L20 7",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

/** @param {keyof PATHS} name */
export function icon(name) {
  return s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: PATHS[name] }));
}
