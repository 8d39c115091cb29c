import { Badge, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { assignTruck } from "../../api/commands";
import { driversQuery } from "../../api/queries";
import type { Case, Move } from "../../api/types";
import { CaseLink, Code } from "../../components/Code";
import { TableFrame } from "../../components/DataTable";
import { EditableCell } from "../../components/EditableCell";
import { numberInput } from "../../components/numberInput";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { useMay } from "../../components/useMay";
import { tradeName } from "../../numbers/sizeType";
import { paths } from "../../paths";
import { describeMoment } from "../../text/describe";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { TruckButton } from "../cases/TruckButton";

/** A row for each move, as in the office's own sheet. */
export function BookingGrid({ cases }: { cases: Case[] }) {
  const t = useText();
  const d = useDeskText().bookings;
  const { data: drivers = [] } = useQuery(driversQuery);
  const driverList = useId();
  const { booking, customer, sizeType, container, seal, driver } = t.common;
  // prettier-ignore
  const headings = [
    booking, customer, sizeType, container, seal, driver, t.facts.plate, d.pickup, d.deadline, d.status,
  ];

  return (
    <>
      <TableFrame sheet label={t.views.bookings}>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        {cases.map((one) => (
          <tbody key={one.id}>
            {one.moves.map((move, i) => (
              <tr key={move.id}>
                <BookingCells booking={one} />
                <MoveCells booking={one} move={move} position={i + 1} driverList={driverList} />
              </tr>
            ))}
            {one.moves.length === 0 && (
              <tr>
                <BookingCells booking={one} />
                <td colSpan={headings.length - 2}>{d.noMoves}</td>
              </tr>
            )}
          </tbody>
        ))}
      </TableFrame>
      <datalist id={driverList}>
        {drivers.map(({ name, plate }) => (
          <option key={name} value={name} label={plate ?? undefined} />
        ))}
      </datalist>
    </>
  );
}

function BookingCells({ booking: { id, reference, customer } }: { booking: Case }) {
  return (
    <>
      <th scope="row">
        <CaseLink of={{ case_id: id, reference }} />
      </th>
      <td>
        <Text inherit truncate maw={180} title={customer}>
          {customer}
        </Text>
      </td>
    </>
  );
}

interface MoveProps {
  booking: Case;
  move: Move;
  position: number;
  driverList: string;
}

function MoveCells({ booking, move, position, driverList }: MoveProps) {
  const t = useText();
  const d = useDeskText().bookings;
  const editable = useMay().assignTrucks && booking.open;
  const facts = { ...booking.facts, ...move.facts };
  const deadline = booking.direction === "export" ? facts.cut_off : facts.detention_from;
  const name = `${booking.reference}, ${t.common.move(position)}`;
  // A first driver joins the truck that is there. Another takes the place of both.
  const truck = move.driver === null && { plate: facts.plate, trailer: facts.trailer };
  const number = (fact: string) =>
    facts[fact] && (
      <TextLink href={paths.evidence(booking.id, move.id, fact)} c="inherit" fw={400}>
        <Code>{facts[fact]}</Code>
      </TextLink>
    );

  return (
    <>
      <td>{tradeName(move.size_type ?? "")}</td>
      <td>{number("container")}</td>
      <td>{number("seal") ?? number("bill_seal")}</td>
      {editable ? (
        <>
          <td>
            <EditableCell
              miw={120}
              list={driverList}
              maxLength={100}
              aria-label={d.driverOf(name)}
              placeholder={facts.plate || move.stage ? "" : d.assign}
              value={move.driver ?? ""}
              onSave={(driver) => assignTruck(booking.id, move.id, { ...truck, driver })}
            />
          </td>
          <td>
            <EditableCell
              {...numberInput}
              miw={96}
              maxLength={20}
              aria-label={d.plateOf(name)}
              value={facts.plate ?? ""}
              onSave={(plate) =>
                assignTruck(booking.id, move.id, { driver: move.driver ?? "", plate })
              }
            />
          </td>
          <td>
            <TruckButton
              caseId={booking.id}
              move={move}
              label={facts.planned ? describeMoment(t, new Date(facts.planned)) : "+"}
              button={{ "aria-label": d.truckOf(name), fullWidth: true, fw: 400, px: 0 }}
            />
          </td>
        </>
      ) : (
        <>
          <td>{move.driver}</td>
          <td>{facts.plate}</td>
          <td>{facts.planned && <Time at={facts.planned} />}</td>
        </>
      )}
      <td>{deadline && <Time at={deadline} />}</td>
      <td>
        {(!booking.open || move.stage) && (
          <Badge color={booking.open ? undefined : "gray"} miw="max-content">
            {booking.open && move.stage ? t.facts[move.stage] : t.cases.closed}
          </Badge>
        )}
      </td>
    </>
  );
}
