import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { customersQuery } from "../../api/queries";
import { LinkTabs } from "../../components/LinkTabs";
import { Page } from "../../components/Page";
import { useParam } from "../../components/useParam";
import { paths } from "../../paths";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { NotFoundView } from "../NotFoundView";
import { Debts } from "./Debts";
import { Costs, DebitNotes, Payments } from "./Entries";
import { UnbilledMoves } from "./UnbilledMoves";

const SECTIONS = {
  debts: Debts,
  unbilled: UnbilledMoves,
  notes: DebitNotes,
  costs: Costs,
  payments: Payments,
};

const isSection = (name: string): name is keyof typeof SECTIONS => Object.hasOwn(SECTIONS, name);

export function FinanceView({ section = "debts" }: { section?: string }) {
  const t = useText();
  const d = useDeskText().finance;
  const [customer, setCustomer] = useParam("customer");
  const { data: customers = [] } = useQuery(customersQuery);
  if (!isSection(section)) return <NotFoundView />;

  const Section = SECTIONS[section];
  const names = [...new Set([customer, ...customers.map(({ name }) => name)])].filter(Boolean);
  return (
    <Page
      title={t.views.finance}
      actions={
        <NativeSelect
          w={200}
          aria-label={t.common.customer}
          data={[
            { value: "", label: d.allCustomers },
            ...names.sort((a, b) => a.localeCompare(b, "vi")),
          ]}
          value={customer}
          onChange={({ target }) => setCustomer(target.value)}
        />
      }
    >
      <LinkTabs
        label={t.views.finance}
        tabs={Object.entries(d.sections).map(([name, label]) => ({
          label,
          href: paths.money(name, customer),
          current: name === section,
        }))}
      />
      <Section customer={customer} />
    </Page>
  );
}
