import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { unbilledQuery, type Unbilled } from "../../api/desk";
import { openTasksQuery } from "../../api/queries";
import { CaseLink } from "../../components/Code";
import { DataTable } from "../../components/DataTable";
import { Empty } from "../../components/Empty";
import { Loaded } from "../../components/Loaded";
import { TextLink } from "../../components/TextLink";
import { Age } from "../../components/Time";
import { sumOf } from "../../numbers/sum";
import { paths } from "../../paths";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { useMoney } from "./useMoney";

const freightOf = ({ moves }: Unbilled) => sumOf(moves, ({ freight }) => freight ?? 0);

export function UnbilledMoves({ customer }: { customer: string }) {
  const d = useDeskText().finance;
  return (
    <Loaded query={useQuery(unbilledQuery)}>
      {(all) => {
        const bookings = all.filter((one) => customer === "" || one.customer === customer);
        if (bookings.length === 0) return <Empty icon="check" title={d.noUnbilled} />;
        return <Bookings bookings={bookings} />;
      }}
    </Loaded>
  );
}

function Bookings({ bookings }: { bookings: Unbilled[] }) {
  const t = useText();
  const { finance: d, total } = useDeskText();
  const money = useMoney();
  const { data: tasks = [] } = useQuery(openTasksQuery);

  return (
    <DataTable
      label={d.sections.unbilled}
      rows={bookings}
      keyOf={({ case_id }) => case_id}
      columns={[
        { heading: t.common.booking, total, cell: (booking) => <CaseLink of={booking} /> },
        { heading: t.common.customer, cell: ({ customer }) => customer },
        {
          heading: d.finished,
          cell: ({ moves, move_count }) => (
            <Text inherit truncate maw={260}>
              {moves.length}/{move_count}{" "}
              <Text span inherit c="dimmed" ff="monospace">
                {moves.flatMap(({ container }) => container ?? []).join(" ")}
              </Text>
            </Text>
          ),
        },
        {
          heading: d.since,
          cell: ({ moves }) => {
            const [first] = moves.map(({ done_at }) => done_at).sort();
            return first && <Age at={first} />;
          },
        },
        {
          heading: d.freight,
          figure: true,
          total: money(sumOf(bookings, freightOf)),
          cell: (booking) => {
            const unpriced = booking.moves.filter(({ freight }) => freight === null).length;
            return (
              <>
                {(unpriced === 0 || freightOf(booking) > 0) && money(freightOf(booking))}
                {unpriced > 0 && (
                  <Text size="xs" c="var(--mantine-color-yellow-light-color)">
                    {d.noPrice(unpriced)}
                  </Text>
                )}
              </>
            );
          },
        },
        {
          heading: d.costs,
          figure: true,
          total: money(sumOf(bookings, ({ costs }) => costs)),
          cell: ({ costs }) => money(costs),
        },
        {
          heading: t.ledger.kinds.debit_note,
          cell: ({ case_id }) => {
            const task = tasks.find(
              (one) => one.case_id === case_id && one.type === "issue_debit_note",
            );
            return task && <TextLink href={paths.task(task.id)}>{d.issue}</TextLink>;
          },
        },
      ]}
    />
  );
}
