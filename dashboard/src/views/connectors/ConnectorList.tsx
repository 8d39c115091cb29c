import { Button, Menu } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState, type ComponentType, type ReactNode } from "react";
import { connectorsQuery, type Connector, type ConnectorKind } from "../../api/connectors";
import { Icon } from "../../components/Icon";
import { Loaded } from "../../components/Loaded";
import { useConnectorsText } from "../../text/connectors";
import { ConnectorDialog } from "./ConnectorDialog";

interface Props {
  kinds: ConnectorKind[];
  card: ComponentType<{ connector: Connector }>;
  empty: ReactNode;
}

export function ConnectorList({ kinds, card: Card, empty }: Props) {
  return (
    <Loaded query={useQuery(connectorsQuery)}>
      {(all) => {
        const own = all.filter(({ kind }) => kinds.includes(kind));
        return own.length === 0 ? empty : own.map((one) => <Card key={one.name} connector={one} />);
      }}
    </Loaded>
  );
}

export function AddConnector({ label, kinds }: { label: string; kinds: ConnectorKind[] }) {
  const s = useConnectorsText();
  const [adding, setAdding] = useState<ConnectorKind>();
  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <Button rightSection={<Icon name="more" size={16} />}>{label}</Button>
        </Menu.Target>
        <Menu.Dropdown>
          {kinds.map((kind) => (
            <Menu.Item key={kind} onClick={() => setAdding(kind)}>
              {s.kinds[kind]}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {adding && <ConnectorDialog kind={adding} onClose={() => setAdding(undefined)} />}
    </>
  );
}
