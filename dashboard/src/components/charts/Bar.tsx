import classes from "./charts.module.css";

export type Tone = "blue" | "pale" | "green" | "amber" | "orange" | "red" | "grey";

/** Parts of a whole, side by side. It is decoration: the figures stand beside it. */
export function Bar({ parts, share = 1 }: { parts: [Tone, number][]; share?: number }) {
  return (
    <div aria-hidden className={classes.bar} style={{ width: `${100 * share}%` }}>
      {parts.map(
        ([tone, value]) =>
          value > 0 && <div key={tone} className={classes[tone]} style={{ flex: value * 1000 }} />,
      )}
    </div>
  );
}

export function Legend({ entries }: { entries: { tone: Tone; label: string }[] }) {
  return (
    <div className={classes.legend}>
      {entries.map(({ tone, label }) => (
        <span key={tone}>
          <i className={classes[tone]} />
          {label}
        </span>
      ))}
    </div>
  );
}
