import { useQuery } from "@tanstack/react-query";
import { reports } from "../../api/desk";
import { DayChart } from "../../components/charts/DayChart";
import { durationTop } from "../../components/charts/scale";
import { describeDuration } from "../../text/describe";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { Headline, Report } from "./Report";

export function Replies({ days }: { days: number }) {
  const t = useText();
  const d = useDeskText().reports;
  const query = useQuery(reports.replies(days));
  const duration = (seconds: number | null) => describeDuration(t, seconds ?? 0);
  return (
    <Report title={d.replies} query={query} isEmpty={({ total }) => total.count === 0}>
      {(report) => (
        <>
          <Headline value={duration(report.total.median_seconds)}>
            {d.repliesHint(duration(report.total.p90_seconds), report.total.count)}
          </Headline>
          <DayChart
            nested
            label={d.replies}
            days={report.days}
            format={duration}
            topOf={durationTop}
            series={[
              { tone: "blue", label: d.median, value: (day) => day.median_seconds },
              { tone: "pale", label: d.p90, value: (day) => day.p90_seconds },
            ]}
          />
        </>
      )}
    </Report>
  );
}
