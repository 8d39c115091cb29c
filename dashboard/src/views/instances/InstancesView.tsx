import { Group, NativeSelect, Text } from "@mantine/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { isRefusal } from "../../api/client";
import { definitionsQuery, instancesQuery, migrate, type Instance } from "../../api/processes";
import { isAdmin } from "../../api/queries";
import { useSession } from "../../api/rights";
import { CommandButton } from "../../components/CommandButton";
import { Empty } from "../../components/Empty";
import { choicesOf } from "../../components/form/draft";
import { Listed } from "../../components/Listed";
import { Page } from "../../components/Page";
import { Row } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { useNotify } from "../../components/useNotify";
import { useParam } from "../../components/useParam";
import { paths } from "../../paths";
import { useFrameText } from "../../text/frame";
import { useStudioText } from "../../text/studio";
import { canMigrate, InstanceBadges, titleOf } from "./InstanceBadges";

export function InstancesView() {
  const { instances: s, canvas, migration } = useStudioText();
  const title = useFrameText().views.instances;
  const notify = useNotify();
  const admin = isAdmin(useSession());
  const [process, setProcess] = useParam("process");
  const [asked, setStatus] = useParam("status");
  const status = (Object.keys(s.statuses) as Instance["status"][]).find(
    (one) => one === (asked || "active"),
  );
  const query = useInfiniteQuery(instancesQuery(process, status));
  const { data: definitions = [] } = useQuery(definitionsQuery);
  const outdated = query.data?.filter(canMigrate) ?? [];
  const [refusals, setRefusals] = useState<Record<number, string>>({});

  async function migrateAll() {
    const refused: typeof refusals = {};
    for (const { id } of outdated) {
      await migrate(id).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        refused[id] = (error as Error).message;
      });
    }
    setRefusals(refused);
    const left = Object.keys(refused).length;
    (left ? notify.warn : notify.done)(migration.manyDone(outdated.length - left, outdated.length));
  }

  const label = migration.many(outdated.length);
  const bulk = admin && outdated.length > 0 && (
    <CommandButton
      label={label}
      confirm={{ question: `${label}?`, consequence: migration.manyHint }}
      command={migrateAll}
    />
  );
  return (
    <Page title={title} hint={s.hint} actions={bulk}>
      <Group gap="xs">
        <NativeSelect
          aria-label={s.process}
          data={[
            { value: "", label: s.everyProcess },
            ...definitions.map((one) => ({ value: one.process, label: one.name || one.process })),
          ]}
          value={process}
          onChange={({ target }) => setProcess(target.value)}
        />
        <NativeSelect
          aria-label={s.status}
          data={choicesOf({ ...s.statuses, all: s.all })}
          value={status ?? "all"}
          onChange={({ target }) => setStatus(target.value)}
        />
      </Group>
      <Listed query={query} empty={<Empty icon="play" title={s.empty} />}>
        {(instance) => (
          <Row
            key={instance.id}
            title={
              <TextLink href={paths.instance(instance.id)}>
                {titleOf(instance, definitions)}
              </TextLink>
            }
            detail={
              <>
                {canvas.version(instance.version)} · {s.started} <Time at={instance.started_at} />
                {canMigrate(instance) && refusals[instance.id] && (
                  <Text inherit c="var(--mantine-color-error)">
                    {refusals[instance.id]}
                  </Text>
                )}
              </>
            }
          >
            <InstanceBadges instance={instance} />
          </Row>
        )}
      </Listed>
    </Page>
  );
}
