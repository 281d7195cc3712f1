// The icons that only pages use, on the same square as those of ui/icons.js.

export const PAGE_ICONS = {
  home: "M4 11l8-7 8 7M6 10v10h12V10M10 20v-5h4v5",
  board: "M4 4h16v16H4zM4 12h8V4M12 12v3h8",
  puzzles: "M5 5h5v5H5zM14 5h5v5h-5zM5 14h5v5H5zM14 14h5v5h-5z",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  stats: "M6 20v-7M12 20V5M18 20V10",
  invite: "M9 5a3 3 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15q3 1 3 5",
  devices: "M15 17H4V6h14v3M2 20h11M16 12h6v9h-6z",
  settings: "M4 8h16M4 16h16M9 5v6M15 13v6",
  "how-to-play": "M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 20v.01",
  new: "M12 5v14M5 12h14",
  levels: "M6 21V4h12l-3 4.5 3 4.5H6",
  screenshot: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M9 9h6v6H9z",
  own: "M4 20l1-5L16 4l4 4L9 19z",
  send: "M21 3L3 10l7 4 4 7zM21 3L10 14",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  drag: "M3 12h18M7 8l-4 4 4 4M17 8l4 4-4 4",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 3-6 0 2 1 3 2 3 0-4 0-7 2-10z",
  paw: "M12 12c3 0 6 4 6 6.5S14 20 12 20s-6 1-6-1.5S9 12 12 12zM4 8.5a1.8 2.3 0 1 0 .01 0M9 3.5a1.9 2.6 0 1 0 .01 0M15 3.5a1.9 2.6 0 1 0 .01 0M20 8.5a1.8 2.3 0 1 0 .01 0",
  tick: "M5 12.5l4.5 4.5L19 7.5",
};
