import { Badge, Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { usersQuery } from "../../api/access";
import { ApiError } from "../../api/client";
import { catalogQuery, putCatalog, type Catalog, type Role } from "../../api/documents";
import { choicesOf } from "../../components/form/draft";
import { FormDialog } from "../../components/form/FormDialog";
import { Loaded } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { Row, Rows, Section } from "../../components/Section";
import { useRoles } from "../../components/useRoles";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";

export function Roles() {
  const { roles: s, edit } = useSettingsText();
  const { nameOf } = useRoles();
  const { data: users = [] } = useQuery(usersQuery);
  const [editing, setEditing] = useState<string>();
  const membersOf = (id: string) =>
    users.flatMap(({ name, roles }) => (roles.includes(id) ? name : [])).join(", ");
  return (
    <Section
      title={s.title}
      hint={s.hint}
      action={<Button onClick={() => setEditing("")}>{s.add}</Button>}
    >
      <Loaded query={useQuery(catalogQuery)}>
        {(catalog) => (
          <>
            <Rows>
              {Object.entries(catalog.roles).map(([id, role]) => (
                <Row
                  key={id}
                  title={
                    <>
                      {nameOf(id)}
                      {role.context?.includes("money") && (
                        <Badge color="yellow">{s.seesMoney}</Badge>
                      )}
                    </>
                  }
                  detail={membersOf(id) || s.noMembers}
                >
                  <Button {...minorButton} onClick={() => setEditing(id)}>
                    {edit}
                  </Button>
                </Row>
              ))}
            </Rows>
            {editing !== undefined && (
              <RoleDialog catalog={catalog} id={editing} onClose={() => setEditing(undefined)} />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

/** With no id, it adds a role. */
function RoleDialog({
  catalog,
  id,
  onClose,
}: {
  catalog: Catalog;
  id: string;
  onClose: () => void;
}) {
  const t = useText();
  const s = useSettingsText().roles;
  const { nameOf } = useRoles();
  const role = catalog.roles[id];
  const capabilities = new Set([
    ...Object.values(catalog.roles).flatMap((one) => one.capabilities),
    ...Object.values(catalog.tasks).flatMap((task) => [
      ...(task.capabilities ?? []),
      ...(task.optional_capabilities ?? []),
    ]),
  ]);
  const facts = new Set(["container", "seal", ...(role?.reviews ?? [])]);
  const list = { list: true, required: true };

  async function save({ name, ...changed }: Role & { name: string }) {
    if (!role && Object.hasOwn(catalog.roles, name))
      throw new ApiError(409, { detail: s.nameTaken });
    await putCatalog({ ...catalog, roles: { ...catalog.roles, [name]: { ...role, ...changed } } });
  }

  return (
    <FormDialog
      title={role ? nameOf(id) : s.add}
      fields={[
        { name: "name", label: s.id, required: true, fixed: !!role },
        { ...list, name: "context", label: s.context, choices: choicesOf(s.topics) },
        {
          ...list,
          name: "capabilities",
          label: s.capabilities,
          choices: [...capabilities].sort().map((value) => ({ value, label: value })),
        },
        {
          ...list,
          name: "reviews",
          label: s.reviews,
          choices: [...facts].map((value) => ({ value, label: t.facts[value] ?? value })),
        },
      ]}
      known={{ ...role, name: id }}
      onSubmit={save}
      onClose={onClose}
    />
  );
}
