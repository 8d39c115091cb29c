import { createTheme, v8CssVariablesResolver, type CSSVariablesResolver } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "harbour",
  primaryShade: 7,
  colors: {
    // prettier-ignore
    harbour: [
      "#eaf6fb", "#d3ebf5", "#a6d7ea", "#7cc4e0", "#52afd3",
      "#2f98c0", "#1a81a8", "#0f6a8b", "#0c5772", "#0a455a",
    ],
    // prettier-ignore
    dark: [
      "#e3e7eb", "#c2c9d1", "#a3adb8", "#77828e", "#38414b",
      "#2d353e", "#232a31", "#1a2026", "#14191e", "#0e1216",
    ],
  },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  fontFamily: 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif',
  headings: {
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.3rem" }, h2: { fontSize: "1.05rem" }, h3: { fontSize: "0.9rem" } },
  },
  components: {
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 600, fz: "xs" } },
    Checkbox: { defaultProps: { radius: "sm" } },
    Paper: { defaultProps: { withBorder: true } },
  },
});

export const readableColors: CSSVariablesResolver = (theme) => {
  // With Mantine's default tints, a red and a plain button look alike in the dark.
  const { variables, light, dark } = v8CssVariablesResolver(theme);
  return { variables, light: { ...light, ...LIGHT }, dark: { ...dark, ...DARK } };
};

// Mantine's tints of text fall short of WCAG AA contrast, and phones are read in sunlight.
const LIGHT = {
  "--page-background": "#f6f7f9",
  "--mantine-color-default-border": "#d9dee3",
  "--mantine-color-dimmed": "#59636e",
  "--mantine-color-placeholder": "#6b7580",
  "--mantine-color-error": "#b42020",
  "--mantine-color-gray-light-color": "#495057",
  "--mantine-color-green-light-color": "#17692b",
  "--mantine-color-red-filled": "#c22525",
  "--mantine-color-red-filled-hover": "#a51d1d",
  "--mantine-color-red-light-color": "#b42020",
  "--mantine-color-yellow-light-color": "#804d00",
};

const DARK = {
  "--page-background": "var(--mantine-color-dark-8)",
  "--mantine-color-placeholder": "var(--mantine-color-dark-2)",
  "--mantine-color-error": "#ff9c9c",
  "--mantine-color-anchor": "var(--mantine-color-harbour-3)",
  "--mantine-color-red-filled": "#c22525",
  "--mantine-color-red-filled-hover": "#a51d1d",
};
