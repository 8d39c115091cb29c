import { Badge, Group, SimpleGrid, Stack, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { closeCase } from "../../api/commands";
import { caseQuery } from "../../api/queries";
import type { Case } from "../../api/types";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Loaded } from "../../components/Loaded";
import { Page } from "../../components/Page";
import { useNotify } from "../../components/useNotify";
import { useText } from "../../text/language";
import { bookedSizes } from "./bookedSizes";
import { CaseProgress } from "./CaseProgress";
import { CaseTimeline } from "./CaseTimeline";
import { EvidenceDrawer } from "./EvidenceDrawer";
import { MoveCard } from "./MoveCard";

export function CaseView({ id }: { id: number }) {
  const t = useText();
  return (
    <Loaded query={useQuery(caseQuery(id))}>
      {(detail) => {
        const { reference, customer, moves, open } = detail.case;
        return (
          <Page
            title={reference}
            actions={open && <CloseCase booking={detail.case} />}
            hint={
              <Group gap="xs">
                <Badge color={open ? "green" : "gray"}>
                  {open ? t.cases.open : t.cases.closed}
                </Badge>
                {customer} · {bookedSizes(moves).join(", ")}
              </Group>
            }
          >
            <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
              <Stack gap="sm">
                <Title order={2}>{t.cases.moves}</Title>
                <CaseProgress moves={moves} />
                {moves.map((move, i) => (
                  <MoveCard key={move.id} detail={detail} move={move} position={i + 1} />
                ))}
              </Stack>
              <Stack gap="sm">
                <Title order={2}>{t.timeline.title}</Title>
                <CaseTimeline detail={detail} />
              </Stack>
            </SimpleGrid>
            <EvidenceDrawer detail={detail} />
          </Page>
        );
      }}
    </Loaded>
  );
}

function CloseCase({ booking }: { booking: Case }) {
  const t = useText();
  const notify = useNotify();
  const close = useMutation({ mutationFn: () => closeCase(booking.id), onError: notify.failed });
  return (
    <ConfirmButton
      label={t.cases.close}
      question={t.cases.closeTitle(booking.reference)}
      consequence={t.cases.closeHint}
      loading={close.isPending}
      onConfirm={() => close.mutate()}
    />
  );
}
