import { Badge, Text } from "@mantine/core";
import type { PreviewedBooking } from "../../api/desk";
import { Code } from "../../components/Code";
import { Row, Rows, Section } from "../../components/Section";
import { describeFact } from "../../text/describe";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";

const SHOWN_MAX = 100;

/** What changes a live booking needs the closest look, so it comes first. */
const COLORS = { changed: "yellow", created: "green", history: "gray" };

export function ImportChanges({
  bookings,
  count,
}: {
  bookings: PreviewedBooking[];
  count: number;
}) {
  const t = useText();
  const d = useDeskText();
  const shown = Object.keys(COLORS)
    .flatMap((outcome) => bookings.filter((booking) => booking.outcome === outcome))
    .slice(0, SHOWN_MAX);
  if (shown.length === 0) return null;

  function describe({ changes }: PreviewedBooking): string {
    const times = new Map<string, number>();
    for (const { what, from, to } of changes) {
      if (what === "customer_told") continue;
      const values = [from, to].flatMap((value) => (value ? describeFact(t, what, value) : []));
      const line = `${d.import.edits[what] ?? t.facts[what] ?? what} ${values.join(" → ")}`;
      times.set(line, (times.get(line) ?? 0) + 1);
    }
    return Array.from(times, ([line, n]) => (n > 1 ? `${line} × ${n}` : line)).join(" · ");
  }

  return (
    <Section title={d.import.changes}>
      <Rows>
        {shown.map((booking) => (
          <Row
            key={booking.reference}
            title={
              <>
                <Code>{booking.reference}</Code>
                <Text span inherit fw={400}>
                  {booking.customer}
                </Text>
              </>
            }
            detail={describe(booking)}
          >
            <Badge color={COLORS[booking.outcome]}>{d.import.outcomes[booking.outcome]}</Badge>
          </Row>
        ))}
      </Rows>
      {count > shown.length && (
        <Text size="sm" c="dimmed">
          {d.andMore(count - shown.length)}
        </Text>
      )}
    </Section>
  );
}
