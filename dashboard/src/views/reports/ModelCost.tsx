import { useQuery } from "@tanstack/react-query";
import { modelUsageQuery } from "../../api/desk";
import { DayChart } from "../../components/charts/DayChart";
import { roundTop } from "../../components/charts/scale";
import { DataTable } from "../../components/DataTable";
import { useNow } from "../../components/Time";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { Headline, Report } from "./Report";
import { daysUpTo, totalOf, totalsBy } from "./usage";

export function ModelCost({ days }: { days: number }) {
  const { locale } = useText();
  const d = useDeskText().reports;
  const period = daysUpTo(useNow(), days);
  const query = useQuery(modelUsageQuery(period[0]));
  // A day may cost a fraction of a cent, or thousands of đồng.
  const shown = (value: number) =>
    value.toLocaleString(
      locale,
      value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
    );

  return (
    <Report title={d.ai} query={query} isEmpty={(usage) => usage.length === 0} empty={d.noAi}>
      {(usage) => (
        <>
          <Headline value={shown(totalOf(usage).cost)}>{d.aiHint(totalOf(usage).calls)}</Headline>
          <DayChart
            label={d.ai}
            days={totalsBy(usage, "day", period).map(({ key, cost }) => ({ day: key, cost }))}
            format={shown}
            topOf={roundTop}
            series={[{ tone: "blue", label: d.cost, value: ({ cost }) => cost }]}
          />
          <DataTable
            label={d.profile}
            rows={totalsBy(usage, "profile", [...new Set(usage.map(({ profile }) => profile))])}
            keyOf={({ key }) => key}
            columns={[
              { heading: d.profile, cell: ({ key }) => key },
              ...(["cost", "calls", "failures", "tokens"] as const).map((figure) => ({
                heading: d[figure],
                figure: true,
                cell: (total: ReturnType<typeof totalOf>) => shown(total[figure]),
              })),
            ]}
          />
        </>
      )}
    </Report>
  );
}
