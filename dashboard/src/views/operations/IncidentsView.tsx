import { Checkbox, Group, NativeSelect, SegmentedControl, Stack } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { incidentsOfQuery, retryIncidents } from "../../api/operations";
import { hasRole, useSession } from "../../api/rights";
import type { Incident } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { Empty } from "../../components/Empty";
import { choicesOf } from "../../components/form/draft";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Page } from "../../components/Page";
import { useNotify } from "../../components/useNotify";
import { useParam } from "../../components/useParam";
import { useRoles } from "../../components/useRoles";
import { useText } from "../../text/language";
import { useOperationsText } from "../../text/operations";
import { IncidentCard } from "./IncidentCard";

export function IncidentsView() {
  const s = useOperationsText().incidents;
  const title = useText().incidents.title;
  const roles = useRoles().choices;
  const [role, setRole] = useParam("role");
  const [asked, setState] = useParam("state");
  const state = asked === "resolved" ? asked : "open";
  const query = useInfiniteQuery(incidentsOfQuery({ state, role: role || undefined }));
  return (
    <Page title={title} hint={s.hint}>
      <Group gap="xs">
        <SegmentedControl
          aria-label={s.state}
          data={choicesOf(s.states)}
          value={state}
          onChange={setState}
        />
        <NativeSelect
          aria-label={s.owner}
          data={[{ value: "", label: s.everyRole }, ...roles]}
          value={role}
          onChange={({ target }) => setRole(target.value)}
        />
      </Group>
      <Loaded query={query}>
        {(incidents) =>
          incidents.length === 0 ? (
            <Empty icon="check" title={s.empty} />
          ) : (
            <Incidents incidents={incidents} />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}

function Incidents({ incidents }: { incidents: Incident[] }) {
  const s = useOperationsText().incidents;
  const session = useSession();
  const notify = useNotify();
  const [ticked, setTicked] = useState<number[]>([]);
  // A send that may have arrived is never repeated in bulk.
  const eligible = incidents
    .filter(
      ({ kind, send, role, resolved_at }) =>
        !resolved_at && hasRole(session, role) && (kind === "step" || send?.state === "dead"),
    )
    .map(({ id }) => id);
  const chosen = eligible.filter((id) => ticked.includes(id));
  const isBulk = eligible.length > 1;

  async function retryChosen() {
    const { retried, refused } = await retryIncidents(chosen);
    (refused.length ? notify.warn : notify.done)(s.retriedMany(retried.length, chosen.length));
  }

  return (
    <Stack gap="xs">
      {isBulk && (
        <Group justify="space-between" px={13} mih={30}>
          <Checkbox
            label={s.selectAll}
            checked={chosen.length === eligible.length}
            indeterminate={chosen.length > 0 && chosen.length < eligible.length}
            onChange={() => setTicked(chosen.length === eligible.length ? [] : eligible)}
          />
          {chosen.length > 0 && (
            <CommandButton
              variant="filled"
              size="xs"
              label={s.retrySelected(chosen.length)}
              command={retryChosen}
            />
          )}
        </Group>
      )}
      {incidents.map((incident) => (
        <IncidentCard
          key={incident.id}
          incident={incident}
          choice={
            isBulk && (
              <Checkbox
                aria-label={s.select}
                disabled={!eligible.includes(incident.id)}
                checked={chosen.includes(incident.id)}
                onChange={({ target }) =>
                  setTicked(
                    target.checked
                      ? [...chosen, incident.id]
                      : chosen.filter((id) => id !== incident.id),
                  )
                }
              />
            )
          }
        />
      ))}
    </Stack>
  );
}
