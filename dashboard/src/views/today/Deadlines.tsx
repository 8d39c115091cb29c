import { Badge, Text } from "@mantine/core";
import type { Today } from "../../api/desk";
import { CaseLink } from "../../components/Code";
import { Row, Section } from "../../components/Section";
import { Countdown, Time } from "../../components/Time";
import { useDeskText } from "../../text/desk";
import { Shortlist } from "./Shortlist";

export function Deadlines({ items, count }: Today["deadlines"]) {
  const d = useDeskText().today;
  return (
    <Section title={d.deadlines}>
      <Shortlist count={count} empty={d.noDeadlines}>
        {items.map((deadline) => {
          const { case_id, customer, kind, at, urgent, lacking } = deadline;
          const missing = Object.entries(d.lacking).flatMap(([step, words]) =>
            lacking[step] ? `${lacking[step]} ${words}` : [],
          );
          return (
            <Row
              key={`${case_id} ${kind} ${at}`}
              title={
                <>
                  <CaseLink of={deadline} />
                  <Text span inherit fw={400}>
                    {customer}
                  </Text>
                </>
              }
              detail={
                <>
                  {d.kinds[kind]} <Time at={at} /> · {missing.join(", ")}
                </>
              }
            >
              <Badge color={urgent ? "red" : "yellow"}>
                <Countdown at={at} />
              </Badge>
            </Row>
          );
        })}
      </Shortlist>
    </Section>
  );
}
