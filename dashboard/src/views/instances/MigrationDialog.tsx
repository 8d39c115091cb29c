import { Alert, NativeSelect, Text } from "@mantine/core";
import { useQueries, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { definitionsQuery, fileQuery, migrate, type Token } from "../../api/processes";
import { elementsOf } from "../../canvas/elements";
import { ActionDialog } from "../../components/ActionDialog";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Loading } from "../../components/Loaded";
import { useNotify } from "../../components/useNotify";
import { useStudioText } from "../../text/studio";
import { useElementNames } from "./useElementNames";

/** Asks where each token goes whose element is gone, and tries the migration before making it. */
export function MigrationDialog({
  id,
  tokens,
  onClose,
}: {
  id: number;
  tokens: Token[];
  onClose: () => void;
}) {
  const s = useStudioText().migration;
  const notify = useNotify();
  const nameOf = useElementNames(id);
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const mapping = Object.fromEntries(Object.entries(chosen).filter(([, target]) => target));
  const { data: definitions = [] } = useQuery(definitionsQuery);
  const running = definitions.filter(({ process }) =>
    tokens.some((token) => token.process === process),
  );
  const latest = useQueries({
    queries: running.map(({ process, version }) => ({
      ...fileQuery(process, version),
      select: elementsOf,
    })),
  });
  const gone = running.flatMap(({ process }, i) => {
    const elements = latest[i]?.data?.filter(({ tag }) => tag !== "sequenceFlow");
    if (!elements) return [];
    const held = new Set(
      tokens.filter((token) => token.process === process).map(({ element }) => element),
    );
    return [...held]
      .filter((element) => !elements.some((one) => one.id === element))
      .map((element) => ({ process, element, elements }));
  });
  const plan = useQuery({
    queryKey: ["migration plan", id, mapping],
    meta: { live: false },
    gcTime: 0,
    queryFn: () => migrate(id, { mapping, dry_run: true }),
  });

  async function submit() {
    await migrate(id, { mapping });
    notify.done(s.done);
  }

  return (
    <ActionDialog
      title={s.title}
      hint={s.hint}
      submitLabel={s.title}
      disabled={!plan.data}
      onSubmit={submit}
      onClose={onClose}
    >
      {gone.map(({ process, element, elements }) => (
        <NativeSelect
          key={process + element}
          label={s.gone(nameOf(element, process))}
          data={[
            "",
            ...elements
              .filter(({ tag }) => tag !== "process")
              .map((one) => ({ value: one.id, label: one.name || one.id })),
          ]}
          value={chosen[element] ?? ""}
          onChange={({ target }) => setChosen({ ...chosen, [element]: target.value })}
        />
      ))}
      {plan.isPending && <Loading />}
      <ErrorAlert error={plan.error} />
      {plan.data && (
        <Alert color="green" role="status">
          {s.fits}
          {(["opened", "closed"] as const).map(
            (list) =>
              plan.data[list].length > 0 && (
                <Text key={list} size="sm">
                  {s[list]}: {plan.data[list].map(({ event }) => nameOf(event)).join(", ")}
                </Text>
              ),
          )}
        </Alert>
      )}
    </ActionDialog>
  );
}
