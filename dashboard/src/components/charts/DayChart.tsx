import { Tooltip } from "@mantine/core";
import { useDeskText } from "../../text/desk";
import { DataTable } from "../DataTable";
import { Folded } from "../Folded";
import { Legend, type Tone } from "./Bar";
import classes from "./charts.module.css";
import { countTop } from "./scale";

export interface Series<Day> {
  label: string;
  tone: Tone;
  value: (day: Day) => number | null;
}

interface Props<Day> {
  label: string;
  days: Day[];
  /** From the bottom up. */
  series: Series<Day>[];
  /** Each value includes those below it, as percentiles do. Otherwise they add up. */
  nested?: boolean;
  format?: (value: number) => string;
  topOf?: (largest: number) => number;
}

/** "2027-03-20" as "20/03". */
const dayName = (day: string) => `${day.slice(8)}/${day.slice(5, 7)}`;

/** A column for each day. The same figures are in a table, for keyboards and screen readers. */
export function DayChart<Day extends { day: string }>(props: Props<Day>) {
  const { label, days, series, nested, format = String, topOf = countTop } = props;
  const d = useDeskText();
  const shown = (value: number | null) => (value === null ? "–" : format(value));
  const heightsOf = (day: Day) =>
    series.map(
      ({ value }, i) => (value(day) ?? 0) - (nested ? (series[i - 1]?.value(day) ?? 0) : 0),
    );
  const top = topOf(Math.max(...days.map((day) => heightsOf(day).reduce((a, b) => a + b))));
  const marked = new Set([days[0], days[Math.floor((days.length - 1) / 2)], days.at(-1)]);

  return (
    <>
      <div className={classes.chart} role="img" aria-label={label}>
        <div className={classes.scale}>
          <span>{format(top)}</span>
          <span>{format(top / 2)}</span>
          <span>0</span>
        </div>
        <div className={classes.plot}>
          {days.map((day) => (
            <Tooltip
              key={day.day}
              fz="xs"
              events={{ hover: true, focus: false, touch: true }}
              label={[
                dayName(day.day),
                ...series.map((one) => `${one.label}: ${shown(one.value(day))}`),
              ].map((line) => (
                <div key={line}>{line}</div>
              ))}
            >
              <div className={classes.day}>
                {series.map(({ tone }, i) => {
                  const height = heightsOf(day)[i] ?? 0;
                  const style = { height: `max(1px, ${(100 * height) / top}%)` };
                  return height > 0 && <div key={tone} className={classes[tone]} style={style} />;
                })}
              </div>
            </Tooltip>
          ))}
        </div>
        <div className={classes.days}>
          {[...marked].map((day) => day && <span key={day.day}>{dayName(day.day)}</span>)}
        </div>
      </div>
      {series.length > 1 && <Legend entries={series} />}
      <Folded label={d.reports.figures}>
        <DataTable
          label={label}
          rows={days.filter((day) => series.some(({ value }) => value(day))).reverse()}
          keyOf={({ day }) => day}
          columns={[
            { heading: d.reports.day, cell: ({ day }) => dayName(day) },
            ...series.map((one) => ({
              heading: one.label,
              figure: true,
              cell: (day: Day) => shown(one.value(day)),
            })),
          ]}
        />
      </Folded>
    </>
  );
}
