import { useQuery } from "@tanstack/react-query";
import { reports, type AlbumsReport } from "../../api/desk";
import { DayChart } from "../../components/charts/DayChart";
import { sumOf } from "../../numbers/sum";
import { describeShare } from "../../text/describe";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { Headline, Report } from "./Report";

const OUTCOMES = [
  ["automatic", "blue"],
  ["driver", "pale"],
  ["office", "amber"],
  ["waiting", "grey"],
] as const;

const countOf = ({ days }: AlbumsReport) =>
  sumOf(days, (day) => day.automatic + day.driver + day.office + day.waiting);

export function Albums({ days }: { days: number }) {
  const t = useText();
  const d = useDeskText().reports;
  const query = useQuery(reports.albums(days));
  return (
    <Report title={d.albums} query={query} isEmpty={(report) => countOf(report) === 0}>
      {(report) => {
        const automatic = sumOf(report.days, (day) => day.automatic);
        return (
          <>
            <Headline value={describeShare(t, automatic / countOf(report))}>
              {d.albumsHint(automatic, countOf(report))}
            </Headline>
            <DayChart
              label={d.albums}
              days={report.days}
              series={OUTCOMES.map(([outcome, tone]) => ({
                tone,
                label: d.settledBy[outcome],
                value: (day: AlbumsReport["days"][number]) => day[outcome],
              }))}
            />
          </>
        );
      }}
    </Report>
  );
}
