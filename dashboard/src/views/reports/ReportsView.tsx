import { SegmentedControl, SimpleGrid } from "@mantine/core";
import { useSession } from "../../api/rights";
import { Page } from "../../components/Page";
import { useParam } from "../../components/useParam";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { Albums } from "./Albums";
import { Corrections } from "./Corrections";
import { ModelCost } from "./ModelCost";
import { Replies } from "./Replies";
import { Work } from "./Work";

const PERIODS = [7, 30, 90];

export function ReportsView() {
  const t = useText();
  const d = useDeskText().reports;
  const session = useSession();
  const [chosen, choose] = useParam("days");
  const days = PERIODS.find((period) => String(period) === chosen) ?? 30;
  return (
    <Page
      title={t.views.reports}
      actions={
        <SegmentedControl
          aria-label={d.period}
          data={PERIODS.map((period) => ({ value: String(period), label: d.days(period) }))}
          value={String(days)}
          onChange={choose}
        />
      }
    >
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Albums days={days} />
        <Corrections days={days} />
        <Replies days={days} />
        {session.sees_money && <ModelCost days={days} />}
        <Work days={days} />
      </SimpleGrid>
    </Page>
  );
}
