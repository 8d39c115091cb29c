import { Badge, Group, Text } from "@mantine/core";
import { Link } from "wouter";
import type { Case } from "../../api/types";
import { paths } from "../../paths";
import { useText } from "../../text/language";
import { bookedSizes } from "./bookedSizes";
import { CaseProgress } from "./CaseProgress";
import classes from "./cases.module.css";

export function CaseRow({ booking }: { booking: Case }) {
  const t = useText();
  return (
    <li>
      <Link href={paths.case(booking.id)} className={classes.row}>
        <div>
          <Group gap="xs">
            <Text ff="monospace" fw={600} truncate>
              {booking.reference}
            </Text>
            {!booking.open && <Badge color="gray">{t.cases.closed}</Badge>}
          </Group>
          <Text size="sm" c="dimmed" truncate>
            {booking.customer}
          </Text>
        </div>
        <div>
          {bookedSizes(booking.moves).map((size) => (
            <Text key={size} size="sm">
              {size}
            </Text>
          ))}
        </div>
        <CaseProgress moves={booking.moves} />
      </Link>
    </li>
  );
}
