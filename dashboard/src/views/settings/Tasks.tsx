import { Badge, Button, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { catalogQuery, putCatalog, type Catalog, type TaskDefinition } from "../../api/documents";
import { Icon } from "../../components/Icon";
import { JsonDialog } from "../../components/JsonDialog";
import { Listed } from "../../components/Listed";
import { minorButton } from "../../components/minorButton";
import { Row, Section } from "../../components/Section";
import { useSettingsText } from "../../text/settings";

export function Tasks() {
  const { tasks: s, edit } = useSettingsText();
  const query = useQuery(catalogQuery);
  const catalog = query.data;
  const [search, setSearch] = useState("");
  const [editing, setEditing] = useState<string>();
  const found =
    catalog &&
    Object.entries(catalog.tasks).filter(([type]) => type.includes(search.trim().toLowerCase()));
  return (
    <Section
      title={s.title}
      hint={s.hint}
      action={<Button onClick={() => setEditing("")}>{s.add}</Button>}
    >
      <TextInput
        type="search"
        aria-label={s.search}
        placeholder={s.search}
        leftSection={<Icon name="search" size={16} />}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <Listed query={{ data: found, error: query.error, refetch: query.refetch }} empty={s.nothing}>
        {([type, { executor, capabilities = [], validators = [] }]) => (
          <Row
            key={type}
            title={
              <>
                {type}
                <Badge color={executor === "human" ? undefined : "gray"}>
                  {s.executors[executor] ?? executor}
                </Badge>
              </>
            }
            detail={[
              capabilities.join(", "),
              validators.length > 0 && `${s.validators}: ${validators.join(", ")}`,
            ]
              .filter(Boolean)
              .join(" · ")}
          >
            <Button {...minorButton} onClick={() => setEditing(type)}>
              {edit}
            </Button>
          </Row>
        )}
      </Listed>
      {catalog && editing !== undefined && (
        <TaskDialog catalog={catalog} type={editing} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}

const NEW_TASK = {
  executor: "worker",
  capabilities: [],
  input: { properties: {} },
  attempts: 8,
};

/** With no type, it adds a task. */
function TaskDialog({
  catalog,
  type,
  onClose,
}: {
  catalog: Catalog;
  type: string;
  onClose: () => void;
}) {
  const s = useSettingsText().tasks;
  const [name, setName] = useState(type);
  const [others] = useState(() => Object.keys(catalog.tasks).filter((one) => one !== type));
  const taken = others.includes(name.trim());
  return (
    <JsonDialog
      title={type || s.add}
      label={s.definition}
      known={catalog.tasks[type] ?? NEW_TASK}
      disabled={taken}
      onClose={onClose}
      onSubmit={(task) =>
        // The server checks its shape.
        putCatalog({
          ...catalog,
          tasks: { ...catalog.tasks, [name.trim()]: task as unknown as TaskDefinition },
        })
      }
    >
      {!type && (
        <TextInput
          label={s.type}
          required
          data-autofocus
          error={taken && s.nameTaken}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      )}
    </JsonDialog>
  );
}
