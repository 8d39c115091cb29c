import { Badge, SimpleGrid } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { debtsQuery, type Debt } from "../../api/desk";
import { Bar, Legend, type Tone } from "../../components/charts/Bar";
import { CaseLink, Code } from "../../components/Code";
import { DataTable } from "../../components/DataTable";
import { Empty } from "../../components/Empty";
import { Figure } from "../../components/Figure";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { useNow } from "../../components/Time";
import { sumOf } from "../../numbers/sum";
import { paths } from "../../paths";
import { describeDay } from "../../text/describe";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { ageingOf, byCustomer, type Ageing } from "./ageing";
import { NoteFiles } from "./NoteFiles";
import { useMoney } from "./useMoney";

const TONES: Tone[] = ["blue", "amber", "orange", "red"];

export function Debts({ customer }: { customer: string }) {
  const d = useDeskText().finance;
  return (
    <Loaded query={useQuery(debtsQuery)}>
      {(all) => {
        const debts = all.filter((debt) => customer === "" || debt.customer === customer);
        if (debts.length === 0)
          return <Empty icon="check" title={d.noDebts} hint={d.noDebtsHint} />;
        return <Overview debts={debts} />;
      }}
    </Loaded>
  );
}

function Overview({ debts }: { debts: Debt[] }) {
  const t = useText();
  const { finance: d, total: totalLabel } = useDeskText();
  const money = useMoney();
  const now = useNow();
  const isOverdue = ({ due_at }: Debt) => due_at !== null && Date.parse(due_at) < now;
  const overdue = sumOf(debts.filter(isOverdue), ({ owed }) => owed);
  const all = ageingOf(debts);

  return (
    <>
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
        <Figure label={d.owed} value={money(all.total)} />
        <Figure label={d.overdue} value={money(overdue)} alarming={overdue > 0} />
      </SimpleGrid>
      <Section
        title={d.byCustomer}
        action={<Legend entries={TONES.map((tone, i) => ({ tone, label: d.ages[i] ?? "" }))} />}
      >
        <Bar parts={TONES.map((tone, i) => [tone, all.ages[i] ?? 0])} />
        <DataTable
          label={d.byCustomer}
          rows={byCustomer(debts)}
          keyOf={({ customer }) => customer}
          columns={[
            {
              heading: t.common.customer,
              total: totalLabel,
              cell: ({ customer }) => (
                <TextLink href={paths.money("debts", customer)}>{customer}</TextLink>
              ),
            },
            {
              heading: d.owed,
              figure: true,
              total: money(all.total),
              cell: ({ total }) => <b>{money(total)}</b>,
            },
            ...d.ages.map((heading, i) => ({
              heading,
              figure: true,
              total: money(all.ages[i] ?? 0),
              cell: ({ ages }: Ageing) => money(ages[i] ?? 0),
            })),
          ]}
        />
      </Section>
      <Section title={d.unpaidNotes}>
        <DataTable
          label={d.unpaidNotes}
          rows={debts}
          keyOf={({ id }) => id}
          columns={[
            { heading: d.number, cell: ({ number }) => <Code>{number}</Code> },
            { heading: d.owed, figure: true, cell: ({ owed }) => <b>{money(owed)}</b> },
            { heading: t.common.customer, cell: ({ customer }) => customer },
            { heading: t.common.booking, cell: (debt) => <CaseLink of={debt} /> },
            { heading: d.date, cell: ({ at }) => describeDay(new Date(at)) },
            {
              heading: d.due,
              cell: (debt) => (
                <>
                  {debt.due_at && describeDay(new Date(debt.due_at))}{" "}
                  {isOverdue(debt) && (
                    <Badge color="red" miw="max-content">
                      {d.overdue}
                    </Badge>
                  )}
                </>
              ),
            },
            { heading: d.amount, figure: true, cell: ({ amount }) => money(amount) },
            { heading: d.files, figure: true, cell: (debt) => <NoteFiles {...debt} /> },
          ]}
        />
      </Section>
    </>
  );
}
