import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { usageQuery, type Connector, type ConnectorKind } from "../../api/connectors";
import { Section } from "../../components/Section";
import { useConnectorsText } from "../../text/connectors";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";
import { ConnectorCard } from "./ConnectorCard";
import { AddConnector, ConnectorList } from "./ConnectorList";

const KINDS: ConnectorKind[] = ["openai", "anthropic"];

export function Models() {
  const s = useConnectorsText().models;
  return (
    <Section
      title={useSettingsText().models.title}
      hint={s.hint}
      action={<AddConnector label={s.add} kinds={KINDS} />}
    >
      <ConnectorList
        kinds={KINDS}
        card={Card}
        empty={
          <Text size="sm" c="dimmed">
            {s.empty}
          </Text>
        }
      />
    </Section>
  );
}

function Card({ connector }: { connector: Connector }) {
  const { locale } = useText();
  const s = useConnectorsText().models;
  const { data } = useQuery(usageQuery(`${new Date().toISOString().slice(0, 7)}-01`));
  const own = data?.filter(({ profile }) => profile === connector.name);
  const sum = (member: "calls" | "cost") =>
    own?.reduce((total, row) => total + row[member], 0) ?? 0;
  const budget = connector.settings.monthly_budget;
  return (
    <ConnectorCard connector={connector}>
      {own && (
        <Text size="sm">
          {s.month(sum("calls"), sum("cost").toLocaleString(locale))}
          {typeof budget === "number" && s.budget(budget.toLocaleString(locale))}
        </Text>
      )}
    </ConnectorCard>
  );
}
