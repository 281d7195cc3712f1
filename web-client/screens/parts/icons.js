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
  help: "M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 20v.01",
  tick: "M5 12.5l4.5 4.5L19 7.5",
};
