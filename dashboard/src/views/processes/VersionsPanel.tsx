import { Button, Group, NativeSelect, Stack } from "@mantine/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { fileQuery, versionsQuery } from "../../api/processes";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Dialog } from "../../components/Dialog";
import { Listed } from "../../components/Listed";
import { Loaded } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { Row } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { paths } from "../../paths";
import { useStudioText } from "../../text/studio";
import { Comparison } from "./Comparison";

interface Props {
  process: string;
  /** What is on the canvas. */
  xml: string;
  onRestore: (xml: string) => void;
}

export function VersionsPanel(props: Props) {
  const { versions: s, canvas } = useStudioText();
  const query = useInfiniteQuery(versionsQuery(props.process));
  const [compared, setCompared] = useState<number>();
  return (
    <Stack gap="xs" fz="sm">
      <Listed query={query} empty={s.none}>
        {({ version, deployed_by, at }) => (
          <Row
            key={version}
            title={canvas.version(version)}
            detail={
              <>
                {deployed_by ?? s.shipped} · <Time at={at} />
              </>
            }
          >
            <Button {...minorButton} onClick={() => setCompared(version)}>
              {s.compare}
            </Button>
          </Row>
        )}
      </Listed>
      <TextLink href={paths.instancesOf(props.process)}>{s.instances}</TextLink>
      {compared !== undefined && (
        <Dialog
          opened
          size="96%"
          xOffset={0}
          title={s.compare}
          onClose={() => setCompared(undefined)}
        >
          <Compared
            {...props}
            version={compared}
            all={query.data?.map(({ version }) => version) ?? []}
          />
        </Dialog>
      )}
    </Stack>
  );
}

function Compared({
  process,
  xml,
  onRestore,
  version,
  all,
}: Props & { version: number; all: number[] }) {
  const { versions: s, canvas } = useStudioText();
  // 0 is the canvas.
  const [other, setOther] = useState(0);
  const labelOf = (one: number) => (one === 0 ? s.onCanvas : canvas.version(one));
  const before = useQuery(fileQuery(process, version));
  const after = useQuery({ ...fileQuery(process, other), enabled: other !== 0 });
  return (
    <Loaded query={before}>
      {(old) => (
        <Stack>
          <Group justify="space-between" align="end">
            <NativeSelect
              label={s.with}
              data={[0, ...all].map((one) => ({ value: String(one), label: labelOf(one) }))}
              value={other}
              onChange={({ target }) => setOther(Number(target.value))}
            />
            <ConfirmButton
              label={s.restore}
              question={`${s.restore}: ${labelOf(version)}?`}
              consequence={s.restoreHint}
              loading={false}
              onConfirm={() => onRestore(old)}
            />
          </Group>
          <Loaded query={{ ...after, data: other === 0 ? xml : after.data }}>
            {(changed) => (
              <Comparison
                before={{ label: labelOf(version), xml: old }}
                after={{ label: labelOf(other), xml: changed }}
              />
            )}
          </Loaded>
        </Stack>
      )}
    </Loaded>
  );
}
