import { Badge } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { undoOperation } from "../api/commands";
import { operationsQuery } from "../api/queries";
import type { Operation } from "../api/types";
import { paths } from "../paths";
import { useText } from "../text/language";
import { CommandButton } from "./CommandButton";
import { minorButton } from "./minorButton";
import { Row, Rows, Section } from "./Section";
import { TextLink } from "./TextLink";
import { Time } from "./Time";
import { useMay } from "./useMay";

const SHOWN_MAX = 10;

/** What operators did lately, to a case or else to messages, each with its undo. */
export function Operations({ caseId }: { caseId?: number }) {
  const t = useText();
  const may = useMay();
  const { data = [] } = useInfiniteQuery(operationsQuery);
  const casesOf = (operation: Operation) => [operation.to_case_id, operation.from_case_id];
  const operations = data
    .filter((one) =>
      caseId === undefined ? one.message_id !== null : casesOf(one).includes(caseId),
    )
    .slice(0, SHOWN_MAX);
  if (operations.length === 0) return null;

  return (
    <Section title={t.operations.title}>
      <Rows>
        {operations.map((operation) => {
          const { id, kind, by, at, undone_by } = operation;
          const other = casesOf(operation).find((one) => one && one !== caseId);
          return (
            <Row
              key={id}
              title={t.operations.kinds[kind]}
              detail={
                <>
                  {by} · <Time at={at} />{" "}
                  {other && (
                    <TextLink href={paths.case(other)} ml={4}>
                      {t.common.openCase}
                    </TextLink>
                  )}
                </>
              }
            >
              {undone_by === null ? (
                may.rearrange && (
                  <CommandButton
                    {...minorButton}
                    label={t.operations.undo}
                    command={() => undoOperation(id)}
                  />
                )
              ) : (
                <Badge color="gray">{t.operations.undoneBy(undone_by)}</Badge>
              )}
            </Row>
          );
        })}
      </Rows>
    </Section>
  );
}
