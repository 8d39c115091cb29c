import { useQuery } from "@tanstack/react-query";
import { reports, type CorrectionsReport } from "../../api/desk";
import { DayChart } from "../../components/charts/DayChart";
import { Folded } from "../../components/Folded";
import { MarkedNumber } from "../../components/MarkedNumber";
import { Row, Rows } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { sumOf } from "../../numbers/sum";
import { paths } from "../../paths";
import { describeShare } from "../../text/describe";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { Headline, Report } from "./Report";

const writtenIn = ({ days }: CorrectionsReport) => sumOf(days, ({ written }) => written);

export function Corrections({ days }: { days: number }) {
  const t = useText();
  const d = useDeskText().reports;
  const query = useQuery(reports.corrections(days));
  return (
    <Report title={d.corrections} query={query} isEmpty={(report) => writtenIn(report) === 0}>
      {(report) => {
        const corrected = sumOf(report.days, (day) => day.corrected);
        return (
          <>
            <Headline value={describeShare(t, corrected / writtenIn(report))}>
              {d.correctionsHint(corrected, writtenIn(report))}
            </Headline>
            <DayChart
              label={d.corrections}
              days={report.days}
              series={[
                { tone: "red", label: d.corrected, value: (day) => day.corrected },
                { tone: "pale", label: d.kept, value: (day) => day.written - day.corrected },
              ]}
            />
            {report.latest.length > 0 && <Latest latest={report.latest} />}
          </>
        );
      }}
    </Report>
  );
}

function Latest({ latest }: Pick<CorrectionsReport, "latest">) {
  const t = useText();
  return (
    <Folded label={useDeskText().reports.latest}>
      <Rows>
        {latest.map(({ case_id, reference, move_id, name, from, to, by, at }, i) => (
          <Row
            key={i}
            title={
              <>
                <MarkedNumber value={from} against={to ?? from} /> →{" "}
                {to ? <MarkedNumber value={to} against={from} /> : t.evidence.withdrawn}
              </>
            }
            detail={
              <>
                {[t.facts[name], by].filter(Boolean).join(" · ")} · <Time at={at} />
              </>
            }
          >
            <TextLink href={paths.evidence(case_id, move_id, name)} ff="monospace" fz="sm">
              {reference}
            </TextLink>
          </Row>
        ))}
      </Rows>
    </Folded>
  );
}
