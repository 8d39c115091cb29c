import { Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { markTold } from "../../api/commands";
import { notToldQuery } from "../../api/queries";
import type { NotTold } from "../../api/types";
import { CopyButton } from "../../components/CopyButton";
import { Empty } from "../../components/Empty";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Page } from "../../components/Page";
import { TextLink } from "../../components/TextLink";
import { Age } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { useMay } from "../../components/useMay";
import { paths } from "../../paths";
import { useText } from "../../text/language";

export function NotToldView() {
  const t = useText();
  const query = useInfiniteQuery(notToldQuery);
  return (
    <Page title={t.notTold.title} hint={t.notTold.hint}>
      <Loaded query={query}>
        {(notices) =>
          notices.length === 0 ? (
            <Empty icon="check" title={t.notTold.empty} />
          ) : (
            notices.map((notice) => <Notice key={notice.case_id} notice={notice} />)
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}

function Notice({ notice: { case_id, reference, customer, text, at } }: { notice: NotTold }) {
  const t = useText();
  const may = useMay();
  // The text may change after it is copied, and the customer has heard only the old one.
  const [copied, setCopied] = useState<string>();
  const told = useMutation({ mutationFn: () => markTold(case_id, copied ?? text) });

  function noteCopy() {
    setCopied(text);
    told.reset();
  }

  return (
    <Paper component="article" p="sm">
      <Stack gap="xs">
        <Group gap="2px 8px" fz="sm">
          <b>{customer}</b>
          <TextLink href={paths.case(case_id)} ff="monospace">
            {reference}
          </TextLink>
          <Text size="xs" c="dimmed">
            <Age at={at} />
          </Text>
        </Group>
        <TypedText>{text}</TypedText>
        {copied !== undefined && copied !== text && (
          <Text role="alert" size="sm" c="var(--mantine-color-error)">
            {t.notTold.changed}
          </Text>
        )}
        <ErrorAlert error={told.error} />
        <Group gap="xs" justify="end">
          <CopyButton text={text} onCopied={noteCopy} />
          {may.tellCustomers && (
            <Button variant="default" loading={told.isPending} onClick={() => told.mutate()}>
              {t.notTold.done}
            </Button>
          )}
        </Group>
      </Stack>
    </Paper>
  );
}
