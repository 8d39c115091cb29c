import { useInterval } from "@mantine/hooks";
import { useState } from "react";
import { describeAge } from "../text/describe";
import { useText } from "../text/language";

/** The time of day, with the date unless it is today. */
export function Time({ at }: { at: string }) {
  const { locale } = useText();
  const moment = new Date(at);
  const today = moment.toDateString() === new Date().toDateString();
  return (
    <time dateTime={at} title={moment.toLocaleString(locale)}>
      {moment.toLocaleString(locale, {
        timeStyle: "short",
        dateStyle: today ? undefined : "short",
      })}
    </time>
  );
}

/** How long something has waited. */
export function Age({ at }: { at: string }) {
  const t = useText();
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 20_000, { autoInvoke: true });
  return <time dateTime={at}>{describeAge(t, now - Date.parse(at))}</time>;
}
