import { useQuery } from "@tanstack/react-query";
import { ApiError } from "../../api/client";
import {
  connectorsQuery,
  putConnector,
  schemaQuery,
  type Connector,
  type ConnectorKind,
} from "../../api/connectors";
import { Dialog } from "../../components/Dialog";
import type { Field } from "../../components/form/draft";
import { FormDialog } from "../../components/form/FormDialog";
import { Loaded } from "../../components/Loaded";
import { useRoles } from "../../components/useRoles";
import { useConnectorsText } from "../../text/connectors";
import { useText } from "../../text/language";
import { asSettings, asTyped, fieldsOf } from "./settingsForm";

const newSecret = () =>
  `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))))}`;

interface Props {
  kind: ConnectorKind;
  /** Without one, the form adds a connector. */
  connector?: Connector;
  onClose: () => void;
}

export function ConnectorDialog({ kind, connector, onClose }: Props) {
  const t = useText();
  const s = useConnectorsText();
  const roles = useRoles().choices;
  const { data: others = [] } = useQuery(connectorsQuery);
  const query = useQuery(schemaQuery(kind));
  const schema = query.data;
  if (!schema) {
    return (
      <Dialog opened title={s.kinds[kind]} onClose={onClose}>
        <Loaded query={query}>{() => null}</Loaded>
      </Dialog>
    );
  }

  const fields = fieldsOf(schema, {
    label: (name) => s.labels[name] ?? name,
    hint: (description) => s.hints[description] ?? description,
    choice: (value) => s.choices[value] ?? t.facts[value] ?? value,
    roles,
  }).map((field): Field => {
    if (field.kind !== "secret") return field;
    if (connector) return { ...field, required: false, hint: s.secretKept };
    // Quayside makes this one up, and the other side needs it.
    return field.name === "secret" ? { ...field, kind: undefined, hint: s.secretShown } : field;
  });

  async function save({ connector: name, ...typed }: { connector: string }) {
    // The same call adds and changes.
    if (!connector && others.some((other) => other.name === name))
      throw new ApiError(409, { detail: s.nameTaken });
    await putConnector(name, kind, asSettings(schema ?? {}, typed));
  }

  const start = { mode: "watch", secret: newSecret() };
  return (
    <FormDialog
      title={s.kinds[kind]}
      size="lg"
      fields={[
        { name: "connector", label: s.name, hint: s.nameHint, required: true, fixed: !!connector },
        ...fields,
      ]}
      known={{
        connector: connector?.name,
        // As the server has it where nothing is said.
        writable: ["container"],
        ...(connector ? asTyped(schema, connector.settings) : start),
      }}
      onSubmit={save}
      onClose={onClose}
    />
  );
}
