// In the order of trial, since each browser also names those that it descends from.
const BROWSERS = {
  Zalo: /Zalo/,
  "Cốc Cốc": /coc_coc/,
  Edge: /Edg/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iOS: /iPhone|iPad/,
  Windows: /Windows/,
  macOS: /Mac OS/,
  Linux: /Linux/,
};

/** Such as "Chrome · Android", from a User-Agent header. */
export function describeBrowser(agent: string): string {
  const names = [BROWSERS, SYSTEMS].flatMap(
    (signs) => Object.entries(signs).find(([, sign]) => sign.test(agent))?.[0] ?? [],
  );
  return names.join(" · ") || agent;
}
