import { Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { Connector, ConnectorKind } from "../../api/connectors";
import { minorButton } from "../../components/minorButton";
import { Section } from "../../components/Section";
import { useConnectorsText } from "../../text/connectors";
import { useSettingsText } from "../../text/settings";
import { ConnectorCard } from "./ConnectorCard";
import { AddConnector, ConnectorList } from "./ConnectorList";
import { SheetDialog } from "./SheetDialog";

const KINDS: ConnectorKind[] = ["google_sheets", "erp", "sepay", "mcp"];

export function Connectors() {
  const s = useConnectorsText().connectors;
  return (
    <Section
      title={useSettingsText().connectors.title}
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
  const s = useConnectorsText().sheet;
  const [opened, { open, close }] = useDisclosure();
  const actions = connector.kind === "google_sheets" && (
    <Button {...minorButton} onClick={open}>
      {s.open}
    </Button>
  );
  return (
    <ConnectorCard connector={connector} actions={actions}>
      {opened && <SheetDialog connector={connector} onClose={close} />}
    </ConnectorCard>
  );
}
