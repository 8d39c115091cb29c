// The ledger's entries, a kind at a time.
import { Badge, NativeSelect } from "@mantine/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { debtsQuery, ledgerQuery, type LedgerKind } from "../../api/desk";
import type { Entry } from "../../api/types";
import { CaseLink, Code } from "../../components/Code";
import { DataTable, type Column } from "../../components/DataTable";
import { Empty } from "../../components/Empty";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Time } from "../../components/Time";
import { useParam } from "../../components/useParam";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { NoteFiles } from "./NoteFiles";
import { useMoney } from "./useMoney";

const COST_KINDS = ["on_behalf", "extra", "own_cost", "claimed"] as const;

export function DebitNotes({ customer }: { customer: string }) {
  const d = useDeskText().finance;
  const money = useMoney();
  const { data: debts } = useQuery(debtsQuery);
  function owedOn({ id }: Entry) {
    const debt = debts?.find((one) => one.id === id);
    if (debt) return <b>{money(debt.owed)}</b>;
    return (
      debts && (
        <Badge color="green" miw="max-content">
          {d.paid}
        </Badge>
      )
    );
  }
  return (
    <Entries
      label={d.sections.notes}
      kind="debit_note"
      customer={customer}
      first={{ heading: d.number, cell: ({ name }) => <Code>{name}</Code> }}
      last={[
        { heading: d.owed, figure: true, cell: owedOn },
        {
          heading: d.files,
          figure: true,
          cell: ({ id, name }) => <NoteFiles id={id} number={name} />,
        },
      ]}
    />
  );
}

export function Costs({ customer }: { customer: string }) {
  const t = useText();
  const d = useDeskText().finance;
  const [chosen, choose] = useParam("kind");
  const kind = COST_KINDS.find((one) => one === chosen);
  return (
    <>
      <NativeSelect
        w={220}
        aria-label={d.kind}
        data={[
          { value: "", label: d.allCosts },
          ...COST_KINDS.map((value) => ({ value, label: t.ledger.kinds[value] })),
        ]}
        value={kind ?? ""}
        onChange={({ target }) => choose(target.value)}
      />
      <Entries
        label={d.sections.costs}
        kind={kind ?? "cost"}
        customer={customer}
        first={{ heading: d.whatFor, cell: ({ name }) => (t.details[name] ?? name) || "–" }}
        last={[
          { heading: d.kind, cell: (entry) => t.ledger.kinds[entry.kind] },
          { heading: d.approver, cell: ({ approver }) => approver },
        ]}
      />
    </>
  );
}

export function Payments({ customer }: { customer: string }) {
  const d = useDeskText().finance;
  return (
    <Entries
      label={d.sections.payments}
      kind="payment"
      customer={customer}
      first={{
        heading: d.transfer,
        cell: ({ name }) => (name === "credit" ? d.credit : <Code>{name}</Code>),
      }}
      last={[{ heading: d.approver, cell: ({ approver }) => approver }]}
    />
  );
}

interface Props {
  label: string;
  kind: LedgerKind;
  customer: string;
  first: Column<Entry>;
  last: Column<Entry>[];
}

function Entries({ label, kind, customer, first, last }: Props) {
  const t = useText();
  const d = useDeskText().finance;
  const money = useMoney();
  const query = useInfiniteQuery(ledgerQuery(kind, customer));
  const columns: Column<Entry>[] = [
    first,
    { heading: d.amount, figure: true, cell: ({ amount }) => money(amount) },
    { heading: t.common.customer, cell: (entry) => entry.customer },
    { heading: t.common.booking, cell: (entry) => <CaseLink of={entry} /> },
    { heading: d.date, cell: ({ at }) => <Time at={at} /> },
    ...last,
  ];
  return (
    <>
      <Loaded query={query}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty icon="money" title={d.noEntries} hint={d.noEntriesHint} />
          ) : (
            <DataTable label={label} columns={columns} rows={entries} keyOf={({ id }) => id} />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </>
  );
}
