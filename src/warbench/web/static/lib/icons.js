/** Line icons, on a 24 by 24 grid. */

import { s } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6c-2-1.5-5-2-8-2v14c3 0 6 .5 8 2 2-1.5 5-2 8-2V4c-3 0-6 .5-8 2zv14",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13v2M14.5 13v2M2 13v2M22 13v2",
  close: "M6 6l12 12M18 6L6 18",
  circle: "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
  coins: "M5 7c0-4 14-4 14 0s-14 4-14 0v10c0 4 14 4 14 0V7M5 12c0 4 14 4 14 0",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dice: "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3zM8.3 8.3h.5v.5h-.5zM11.8 11.8h.5v.5h-.5zM15.2 15.2h.5v.5h-.5z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M6 21V4h12l-3 4 3 4H6",
  flask: "M9 3h6M10 3v6l-6 11h16L14 9V3M7 15h10",
  forward: "M9 5l7 7-7 7",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  ladder: "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
  lasso: "M5 9c1-6 7-2 10-4s7 4 4 7 0 8-6 7-3-3-6-3-3-4-2-7z",
  left: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  mirror: "M3 12h18M8 8l4-5 4 5zM8 16l4 5 4-5z",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  people: "M5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2 20c0-7 13-7 13 0M15 5c4 0 4 6 0 6M18 15c3 1 4 3 4 5",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M5 21c0-8 14-8 14 0",
  play: "M7 5l12 7-12 7z",
  plus: "M5 12h14M12 5v14",
  pointer: "M5 3l14 8-6 2-3 7z",
  rectangle: "M4 6h16v12H4z",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 14h10v7H7z",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  report: "M6 3h9l4 4v14H6zM10 12h5M10 16h5",
  right: "M20 5v5h-5M19.5 10A8 8 0 1 0 19 16",
  ruler: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2",
  scales: "M12 4v16M8 20h8M5 7h14M5 7l-3 7c1 2 5 2 6 0zM19 7l-3 7c1 2 5 2 6 0z",
  sheet: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  skip: "M4 6l8 6-8 6zM13 6l8 6-8 6z",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  stop: "M6 6h12v12H6z",
  swap: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  tick: "M5 13l5 5L20 7",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  trend: "M4 4v16h16M7 15l4-5 3 3 6-7",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

/** @param {keyof PATHS} name */
export function icon(name) {
  return s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: PATHS[name] }));
}
