import { useInterval } from "@mantine/hooks";
import { useState } from "react";
import { describeAge, describeMoment } from "../text/describe";
import { useText } from "../text/language";

/** The time of day, with the date unless it is today. */
export function Time({ at }: { at: string }) {
  const t = useText();
  const moment = new Date(at);
  const today = moment.toDateString() === new Date().toDateString();
  return (
    <time dateTime={at} title={moment.toLocaleString(t.locale)}>
      {today
        ? moment.toLocaleTimeString(t.locale, { timeStyle: "short" })
        : describeMoment(t, moment)}
    </time>
  );
}

/** How long something has waited. This clock may be behind the server's. */
export function Age({ at }: { at: string }) {
  const t = useText();
  return <time dateTime={at}>{describeAge(t, Math.max(useNow() - Date.parse(at), 0))}</time>;
}

/** How long it is until a deadline, or since. */
export function Countdown({ at }: { at: string }) {
  const t = useText();
  return <time dateTime={at}>{describeAge(t, useNow() - Date.parse(at))}</time>;
}

/** Close enough for what is shown in minutes. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 20_000, { autoInvoke: true });
  return now;
}
