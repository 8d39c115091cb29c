import { Badge, Group, Mark, Text } from "@mantine/core";
import { Link } from "wouter";
import type { Case } from "../../api/types";
import { paths } from "../../paths";
import { describeDay } from "../../text/describe";
import { useText } from "../../text/language";
import { bookedSizes } from "./bookedSizes";
import { CaseProgress } from "./CaseProgress";
import classes from "./cases.module.css";
import { splitAtMatch } from "./matches";

const NUMBERS_SHOWN = 2;

export function CaseRow({ booking, search }: { booking: Case; search: string }) {
  const t = useText();
  const { id, reference, customer, direction, open, opened_at, moves } = booking;
  const matched = moves
    .flatMap(({ facts: { container, seal, bill_seal, plate, trailer } }) => [
      container,
      seal ?? bill_seal,
      plate,
      trailer,
    ])
    .filter((number): number is string => !!number && !!splitAtMatch(number, search));
  const numbers = [
    ...new Set(matched.length > 0 ? matched : moves.flatMap((move) => move.container ?? [])),
  ];

  return (
    <li>
      <Link href={paths.case(id)} className={classes.row}>
        <div>
          <Group gap="0 8px">
            <Text ff="monospace" size="sm" fw={600} truncate>
              <Found text={reference} search={search} />
            </Text>
            {!open && <Badge color="gray">{t.cases.closed}</Badge>}
          </Group>
          <Text size="sm" c="dimmed" truncate>
            <Found text={customer} search={search} />
          </Text>
        </div>
        <div>
          <Text size="sm" truncate>
            {[t.choices[direction], ...bookedSizes(moves)].join(" · ")}
          </Text>
          <Text size="sm" c="dimmed" ff="monospace" truncate>
            {numbers.slice(0, NUMBERS_SHOWN).map((number) => (
              <span key={number}>
                <Found text={number} search={search} />{" "}
              </span>
            ))}
            {numbers.length > NUMBERS_SHOWN && `+${numbers.length - NUMBERS_SHOWN}`}
          </Text>
        </div>
        <CaseProgress booking={booking} />
        <Text size="xs" c="dimmed" ta="right" visibleFrom="md">
          {describeDay(new Date(opened_at))}
        </Text>
      </Link>
    </li>
  );
}

function Found({ text, search }: { text: string; search: string }) {
  const parts = splitAtMatch(text, search);
  if (!parts) return text;
  return (
    <>
      {parts[0]}
      <Mark>{parts[1]}</Mark>
      {parts[2]}
    </>
  );
}
