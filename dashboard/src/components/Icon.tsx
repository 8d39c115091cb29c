/** Strokes on a grid of 24 by 24. */
const SHAPES = {
  add: "M12 5v14M5 12h14",
  alert: "M12 4 2.5 20h19zM12 10v4M12 17v.1",
  today: "M4 6h16v14H4zM4 10.5h16M8 3.5V7M16 3.5V7M8.5 15v.1",
  box: "M3 6h18v12H3zM8 9.5v5M12 9.5v5M16 9.5v5",
  chart: "M4 20h16M7 16v-5M12 16V5M17 16V9",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  menu: "M4 7h16M4 12h16M4 17h16",
  money: "M3 6h18v12H3zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0M6.5 12v.1M17.5 12v.1",
  more: "m7 10 5 5 5-5",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M5 20c1-6.5 13-6.5 14 0",
  photo: "M4 5h16v14H4zM4 16l5-5 5 5 2-2 4 4M15.5 9v.1",
  question:
    "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0M9.5 9.5c.5-3 5-2.5 5 0 0 2-2.5 1.5-2.5 4M12 16.5v.1",
  review: "M4 4h16v16H4zM8 12.5l3 3 5-6",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0M15.5 15.5 20 20",
  send: "M4 4l17 8-17 8 3-8zM7 12h6",
  settings:
    "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  sheet: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  flag: "M5 21V4h13l-2.5 4.5L18 13H5",
  flow: "M3 4h7v6H3zM14 14h7v6h-7zM10 7h7.5v7",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  play: "M7 4.5v15L19 12z",
  pause: "M8 5v14M16 5v14",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "m15 5 5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  route: "M3 12h6l5-6h7M9 12l5 6h7M18 3l3 3-3 3M18 15l3 3-3 3",
  signal: "M5 19v.1M5 12a7 7 0 0 1 7 7M5 5a14 14 0 0 1 14 14",
  upload: "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14",
};

export type IconName = keyof typeof SHAPES;

/** Decoration only: whatever holds it gives the name. */
export function Icon({ name, size = 18 }: { name: IconName; size?: number }) {
  return (
    <svg
      aria-hidden
      viewBox="0 0 24 24"
      width={size}
      height={size}
      fill="none"
      stroke="currentColor"
      strokeWidth={1.8}
      strokeLinecap="round"
      strokeLinejoin="round"
      style={{ flex: "none" }}
    >
      <path d={SHAPES[name]} />
    </svg>
  );
}
