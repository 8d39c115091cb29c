import { Badge, Group, Paper, SimpleGrid, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { closeCase, mergeCase } from "../../api/commands";
import { caseQuery } from "../../api/queries";
import type { Case, CaseDetail, Task } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { Empty } from "../../components/Empty";
import { BookingButton } from "../../components/form/BookingButton";
import { InstanceDiagram } from "../../components/InstanceDiagram";
import { LinkTabs } from "../../components/LinkTabs";
import { Loaded } from "../../components/Loaded";
import { Operations } from "../../components/Operations";
import { Page } from "../../components/Page";
import { Row, Rows, Section } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { useMay } from "../../components/useMay";
import { useParam } from "../../components/useParam";
import { paths } from "../../paths";
import { describeTask } from "../../text/describe";
import { useText } from "../../text/language";
import { bookedSizes } from "./bookedSizes";
import { CaseProgress } from "./CaseProgress";
import { CaseTimeline } from "./CaseTimeline";
import { EvidenceButton } from "./EvidenceButton";
import { EvidenceDrawer } from "./EvidenceDrawer";
import { FactList } from "./FactList";
import { Ledger } from "./Ledger";
import { MoveCard } from "./MoveCard";
import { NewTaskMenu } from "./NewTask";

export function CaseView({ id }: { id: number }) {
  return (
    <Loaded query={useQuery(caseQuery(id))}>{(detail) => <CasePage detail={detail} />}</Loaded>
  );
}

function CasePage({ detail }: { detail: CaseDetail }) {
  const t = useText();
  const { id, reference, customer, direction, moves, open } = detail.case;
  const [tab] = useParam("tab");
  return (
    <Page
      title={reference}
      actions={<Actions booking={detail.case} />}
      hint={
        <Group gap="xs">
          <Badge color={open ? "green" : "gray"}>{open ? t.cases.open : t.cases.closed}</Badge>
          {[customer, t.choices[direction], ...bookedSizes(moves)].join(" · ")}
        </Group>
      }
    >
      <LinkTabs
        label={reference}
        tabs={[
          { href: paths.case(id), label: t.cases.overview, current: tab !== "process" },
          { href: paths.caseProcess(id), label: t.cases.process, current: tab === "process" },
        ]}
      />
      {tab === "process" ? (
        <Process instanceId={detail.instance_id} />
      ) : (
        <Overview detail={detail} />
      )}
      <EvidenceDrawer detail={detail} />
    </Page>
  );
}

function Overview({ detail }: { detail: CaseDetail }) {
  const t = useText();
  const { id, facts, moves } = detail.case;
  return (
    <>
      {Object.keys(facts).length > 0 && (
        <Paper p="sm">
          <FactList detail={detail} moveId={0} facts={facts} />
        </Paper>
      )}
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
        <Stack gap="lg">
          <OpenTasks tasks={detail.tasks.filter(({ state }) => state === "open")} />
          <Section title={t.cases.moves}>
            <CaseProgress booking={detail.case} />
            {moves.map((move, i) => (
              <MoveCard key={move.id} detail={detail} move={move} position={i + 1} />
            ))}
          </Section>
          <Ledger detail={detail} />
          <Operations caseId={id} />
        </Stack>
        <Section title={t.timeline.title}>
          <CaseTimeline detail={detail} />
        </Section>
      </SimpleGrid>
    </>
  );
}

function Process({ instanceId }: { instanceId: number | null }) {
  const t = useText();
  if (instanceId === null) return <Empty icon="history" title={t.cases.noProcess} />;
  return <InstanceDiagram instanceId={instanceId} />;
}

function Actions({ booking }: { booking: Case }) {
  const t = useText();
  const { id, reference, open } = booking;
  const may = useMay();
  return (
    <Group gap="xs">
      <EvidenceButton caseId={id} />
      {open && may.rearrange && (
        <>
          <BookingButton
            title={t.cases.merge}
            hint={t.cases.mergeHint(reference)}
            onChoose={(target) => mergeCase(id, target)}
          />
          <CommandButton
            label={t.cases.close}
            confirm={{ question: t.cases.closeTitle(reference), consequence: t.cases.closeHint }}
            command={() => closeCase(id)}
          />
        </>
      )}
      {open && <NewTaskMenu booking={booking} />}
    </Group>
  );
}

function OpenTasks({ tasks }: { tasks: Task[] }) {
  const t = useText();
  if (tasks.length === 0) return null;
  return (
    <Section title={t.cases.openTasks}>
      <Rows>
        {tasks.map((task) => (
          <Row
            key={task.id}
            title={<TextLink href={paths.task(task.id)}>{describeTask(t, task)}</TextLink>}
            detail={t.roles[task.role] ?? task.role}
          >
            {task.urgent && <Badge color="red">{t.review.urgent}</Badge>}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
