import { Autocomplete, Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { groupsQuery } from "../../api/queries";
import {
  alertsQuery,
  channelsQuery,
  putAlert,
  removeAlert,
  type AlertRoute,
} from "../../api/settings";
import { ActionDialog } from "../../components/ActionDialog";
import { CommandButton } from "../../components/CommandButton";
import { Loaded } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { Row, Rows, Section } from "../../components/Section";
import { useRoles } from "../../components/useRoles";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";

export function Alerts() {
  const t = useText();
  const { alerts: s, edit } = useSettingsText();
  const roles = useRoles();
  const { data: groups = [] } = useQuery(groupsQuery);
  const [editing, setEditing] = useState<AlertRoute>();
  const titleOf = (target: string) => groups.find(({ name }) => name === target)?.title ?? target;
  const describe = ({ to, fallback }: AlertRoute) =>
    titleOf(to) + (fallback ? ` · ${s.fallback}: ${titleOf(fallback)}` : "");
  return (
    <Section title={s.title} hint={s.hint}>
      <Loaded query={useQuery(alertsQuery)}>
        {(routes) => (
          <Rows>
            {roles.choices.map(({ value: role, label }) => {
              const route = routes.find((one) => one.role === role);
              const unset = routes.some((one) => one.role === "supervisor")
                ? s.asSupervisor
                : s.nowhere;
              return (
                <Row key={role} title={label} detail={route ? describe(route) : unset}>
                  <Button
                    {...minorButton}
                    onClick={() => setEditing(route ?? { role, to: "", fallback: null })}
                  >
                    {edit}
                  </Button>
                  {route && (
                    <CommandButton
                      {...minorButton}
                      color="red"
                      label={t.common.remove}
                      command={() => removeAlert(role)}
                    />
                  )}
                </Row>
              );
            })}
          </Rows>
        )}
      </Loaded>
      {editing && <AlertDialog route={editing} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function AlertDialog({ route, onClose }: { route: AlertRoute; onClose: () => void }) {
  const s = useSettingsText().alerts;
  const { nameOf } = useRoles();
  const { data: groups = [] } = useQuery(groupsQuery);
  const { data: channels = [] } = useQuery(channelsQuery);
  const [to, setTo] = useState(route.to);
  const [fallback, setFallback] = useState(route.fallback ?? "");
  const titles = new Map([
    ...groups
      .filter(({ purpose }) => purpose !== "customer")
      .map(({ name, title }) => [name, title] as const),
    ...channels
      .filter(({ kind }) => kind === "email")
      .map(({ name }) => [`${name}:`, `${name}:…@…`] as const),
  ]);
  const targets = {
    data: [...titles.keys()],
    renderOption: ({ option }: { option: { value: string } }) => titles.get(option.value),
  };
  return (
    <ActionDialog
      title={nameOf(route.role)}
      hint={s.targetHint}
      onSubmit={() =>
        putAlert(route.role, { to: to.trim(), fallback: fallback.trim() || undefined })
      }
      onClose={onClose}
    >
      <Autocomplete {...targets} label={s.to} required value={to} onChange={setTo} />
      <Autocomplete
        {...targets}
        label={s.fallback}
        description={s.fallbackHint}
        value={fallback}
        onChange={setFallback}
      />
    </ActionDialog>
  );
}
