import { Badge, Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { invite, putUser, usersQuery, type User } from "../../api/access";
import { ApiError } from "../../api/client";
import { useSession } from "../../api/rights";
import { CommandButton } from "../../components/CommandButton";
import { FormDialog } from "../../components/form/FormDialog";
import { Listed } from "../../components/Listed";
import { minorButton } from "../../components/minorButton";
import { SecretDialog } from "../../components/SecretDialog";
import { Row, Section } from "../../components/Section";
import { useRoles } from "../../components/useRoles";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";
import { Credentials } from "../account/Credentials";

const NEW_USER: User = { name: "", roles: [], has_password: false };

export function Users() {
  const t = useText();
  const { users: s, credentials, edit } = useSettingsText();
  const roles = useRoles();
  const admin = useSession();
  const query = useQuery({
    ...usersQuery,
    select: (users) => [
      { name: admin.user, roles: [], has_password: admin.has_password },
      ...users.filter(({ name }) => name !== admin.user),
    ],
  });
  const [editing, setEditing] = useState<User>();
  const [invitation, setInvitation] = useState<{ user: string; link: string }>();
  const inviteAndShow = async (user: string) => setInvitation({ user, link: await invite(user) });

  async function save({ name, roles }: User) {
    const isNew = editing === NEW_USER;
    // The same call adds and changes, and with no role it removes.
    if (isNew && query.data?.some((other) => other.name === name))
      throw new ApiError(409, { detail: s.nameTaken });
    if (roles.length === 0) throw new ApiError(422, { detail: s.needsRole });
    await putUser(name, roles);
    if (isNew) await inviteAndShow(name);
  }

  return (
    <>
      <Section
        title={s.title}
        hint={s.hint}
        action={<Button onClick={() => setEditing(NEW_USER)}>{s.add}</Button>}
      >
        <Listed query={query} empty="">
          {(user) => (
            <Row
              key={user.name}
              title={
                <>
                  {user.name}
                  {!user.has_password && <Badge color="yellow">{s.noPassword}</Badge>}
                </>
              }
              detail={user.roles.map(roles.nameOf).join(", ") || s.everyRole}
            >
              <CommandButton
                {...minorButton}
                label={user.has_password ? s.reset : s.invite}
                command={() => inviteAndShow(user.name)}
              />
              {user.name !== admin.user && (
                <>
                  <Button {...minorButton} onClick={() => setEditing(user)}>
                    {edit}
                  </Button>
                  <CommandButton
                    {...minorButton}
                    color="red"
                    label={t.common.remove}
                    confirm={{
                      question: `${t.common.remove} ${user.name}?`,
                      consequence: s.removeHint,
                    }}
                    command={() => putUser(user.name, [])}
                  />
                </>
              )}
            </Row>
          )}
        </Listed>
      </Section>
      <Section title={credentials.session.title}>
        <Credentials kind="session" />
      </Section>
      {editing && (
        <FormDialog
          title={editing.name || s.add}
          fields={[
            { name: "name", label: s.name, required: true, fixed: editing !== NEW_USER },
            { name: "roles", label: s.roles, list: true, required: true, choices: roles.choices },
          ]}
          known={editing}
          onSubmit={save}
          onClose={() => setEditing(undefined)}
        />
      )}
      {invitation && !editing && (
        <SecretDialog
          title={s.invitation}
          hint={s.invitationHint(invitation.user)}
          secret={invitation.link}
          onClose={() => setInvitation(undefined)}
        />
      )}
    </>
  );
}
