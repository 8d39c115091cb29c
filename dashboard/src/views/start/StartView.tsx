import { Alert, Button, Group, Progress, Stack, Text, ThemeIcon } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ApiError, bodyOf } from "../../api/client";
import { checklistQuery, type Checklist } from "../../api/operations";
import { groupsQuery } from "../../api/queries";
import { FormButton } from "../../components/form/FormDialog";
import { Icon } from "../../components/Icon";
import { Loaded } from "../../components/Loaded";
import { Page } from "../../components/Page";
import { Row, Rows, Section } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { paths } from "../../paths";
import { useFrameText } from "../../text/frame";
import { useText } from "../../text/language";
import { useOperationsText } from "../../text/operations";
import { AddGroup } from "../settings/AddGroup";

type Step = keyof Checklist;
const FIRST: Step[] = ["drivers_group", "customer_group", "booking", "album"];
const LATER: Step[] = ["password", "users", "channel", "alerts"];

/** Leads from an empty tenant to a first album. */
export function StartView() {
  const s = useOperationsText().start;
  return (
    <Page title={useFrameText().views.start} hint={s.hint}>
      <Loaded query={useQuery(checklistQuery)}>
        {(done) => (
          <Stack gap="lg" maw={760}>
            <Progress
              aria-label={s.progress}
              value={(100 * FIRST.filter((step) => done[step]).length) / FIRST.length}
            />
            {done.album && (
              <Alert color="green" role="status">
                {s.finished} <TextLink href={paths.cases}>{s.openCases}</TextLink>
              </Alert>
            )}
            <Steps title={s.first} steps={FIRST} done={done} />
            <Steps title={s.later} steps={LATER} done={done} />
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}

function Steps({ title, steps, done }: { title: string; steps: Step[]; done: Checklist }) {
  const s = useOperationsText().start;
  const next = [...FIRST, ...LATER].find((step) => !done[step]);
  return (
    <Section title={title}>
      <Rows>
        {steps.map((step, i) => (
          <Row
            key={step}
            title={
              <Group gap="sm" wrap="nowrap" py={4}>
                <ThemeIcon variant="light" radius="xl" color={done[step] ? "green" : "gray"}>
                  {done[step] ? <Icon name="check" size={16} /> : i + 1}
                </ThemeIcon>
                <div>
                  {s.steps[step].title}
                  <Text size="xs" c="dimmed">
                    {s.steps[step].hint}
                  </Text>
                </div>
              </Group>
            }
          >
            {done[step] ? (
              <Text size="sm" c="dimmed">
                {s.done}
              </Text>
            ) : (
              <Action step={step} isNext={step === next} />
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function Action({ step, isNext }: { step: Step; isNext: boolean }): ReactNode {
  const t = useText();
  const s = useOperationsText().start;
  const { data: groups = [] } = useQuery(groupsQuery);
  const label = s.steps[step].action;
  const button = { size: "xs", variant: isNext ? "filled" : "default" };
  if (step === "drivers_group")
    return <AddGroup {...button} label={label} preset={{ name: t.group.purposes.drivers }} />;
  if (step === "customer_group")
    return <AddGroup {...button} label={label} preset={{ purpose: "customer" }} />;
  if (step === "booking") {
    return (
      <FormButton
        title={label}
        button={button}
        fields={[
          { name: "Booking", label: t.common.booking, required: true },
          { name: "Customer", label: t.common.customer, required: true, suggest: "customer" },
          { name: "Type", label: t.common.sizeType, required: true },
          { name: "Quantity", label: s.quantity, required: true, kind: "integer", min: 1 },
        ]}
        known={{
          Customer: groups.find(({ customer }) => customer)?.customer,
          Type: "40HC",
          Quantity: 1,
        }}
        onSubmit={importRow}
      />
    );
  }
  const drivers = groups.find(
    ({ purpose, channel }) => purpose === "drivers" && channel === "chat",
  );
  const href = {
    album: drivers ? paths.group(drivers.name) : paths.chat,
    password: paths.account,
    users: paths.setting("users"),
    channel: paths.setting("channels"),
    alerts: paths.setting("alerts"),
  }[step];
  return (
    <Button {...button} component={Link} href={href}>
      {label}
    </Button>
  );
}

/** As a booking file of one row, whose columns are its members. */
async function importRow(row: Record<string, string | number>) {
  const line = (cells: (string | number)[]) =>
    cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",");
  const { problems } = await bodyOf(
    api.POST("/api/v1/bookings/import", {
      headers: { "Content-Type": "text/csv" },
      body: `${line(Object.keys(row))}\n${line(Object.values(row))}\n`,
      bodySerializer: (csv) => csv,
    }),
  );
  if (problems[0]) throw new ApiError(422, { detail: problems[0].message });
}
