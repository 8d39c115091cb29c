import { Box, Text } from "@mantine/core";
import type { BookingProgress, Today } from "../../api/desk";
import { Bar, Legend, type Tone } from "../../components/charts/Bar";
import { CaseLink } from "../../components/Code";
import { Row, Section } from "../../components/Section";
import { useDeskText } from "../../text/desk";
import { Shortlist } from "./Shortlist";

const STAGES = ["done", "moving", "assigned", "unassigned"] as const;
type Stage = (typeof STAGES)[number];

const TONES: Record<Stage, Tone> = {
  done: "green",
  moving: "blue",
  assigned: "pale",
  unassigned: "grey",
};

function stagesOf({ moves, done, waiting, unassigned }: BookingProgress): Record<Stage, number> {
  return { done, moving: moves - done - waiting, assigned: waiting - unassigned, unassigned };
}

export function UnderWay({ items, count }: Today["bookings"]) {
  const d = useDeskText().today;
  const legend = STAGES.map((stage) => ({ tone: TONES[stage], label: d.stages[stage] }));
  return (
    <Section title={d.bookings} action={count > 0 && <Legend entries={legend} />}>
      <Shortlist count={count} empty={d.noBookings}>
        {items.map((booking) => {
          const moves = stagesOf(booking);
          const present = STAGES.filter((stage) => moves[stage] > 0);
          return (
            <Row
              key={booking.case_id}
              title={
                <>
                  <CaseLink of={booking} />
                  <Text span inherit fw={400}>
                    {booking.customer}
                  </Text>
                </>
              }
              detail={present.map((stage) => `${moves[stage]} ${d.stages[stage]}`).join(", ")}
            >
              <Box w={{ base: 56, sm: 140 }}>
                <Bar parts={present.map((stage) => [TONES[stage], moves[stage]])} />
              </Box>
              <Text size="xs" c="dimmed" miw={32} ta="right">
                {booking.done}/{booking.moves}
              </Text>
            </Row>
          );
        })}
      </Shortlist>
    </Section>
  );
}
