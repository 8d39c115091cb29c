import { Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { noop, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { Redirect, useLocation } from "wouter";
import { photoQuery } from "../../api/files";
import { caseQuery, openTasksQuery, taskQuery } from "../../api/queries";
import { useSession } from "../../api/rights";
import type { Task } from "../../api/types";
import { Empty } from "../../components/Empty";
import { Loaded } from "../../components/Loaded";
import { Page } from "../../components/Page";
import { SplitPage } from "../../components/SplitPage";
import { Age } from "../../components/Time";
import { useParam } from "../../components/useParam";
import { paths } from "../../paths";
import { describeTask } from "../../text/describe";
import { useText } from "../../text/language";
import { queueOf, taskAfter } from "./queue";
import { RoleFilter } from "./RoleFilter";
import { TaskPanel } from "./TaskPanel";

export function ReviewView({ taskId }: { taskId?: number }) {
  const t = useText();
  const session = useSession();
  const [role] = useParam("role");

  return (
    <Loaded query={useQuery(openTasksQuery)}>
      {(tasks) => {
        const queue = queueOf(tasks, role, session);
        const filter = <RoleFilter tasks={tasks} role={role} />;
        if (taskId !== undefined)
          return <Queue key={taskId} queue={queue} role={role} taskId={taskId} filter={filter} />;
        if (queue[0]) return <Redirect to={paths.task(queue[0].id, role)} replace />;
        return (
          <Page title={t.review.title} actions={filter}>
            <Empty icon="check" title={t.review.empty} hint={t.review.emptyHint} />
          </Page>
        );
      }}
    </Loaded>
  );
}

interface QueueProps {
  queue: Task[];
  role: string;
  taskId: number;
  filter: ReactNode;
}

function Queue({ queue, role, taskId, filter }: QueueProps) {
  const t = useText();
  const session = useSession();
  const [, navigate] = useLocation();
  const cache = useQueryClient();
  const query = useQuery({
    ...taskQuery(taskId),
    // The list gives no forms, and only this type needs none.
    initialData: queue.find(({ id, type }) => id === taskId && type === "review_cont_seal"),
  });
  const next = taskAfter(queue, taskId, session);
  usePreloaded(next);

  // The settled task leaves the queue at once, or the queue would lead straight back to it.
  function openNext() {
    void cache.cancelQueries(openTasksQuery);
    cache.setQueryData(openTasksQuery.queryKey, (open) => open?.filter(({ id }) => id !== taskId));
    navigate(next ? paths.task(next.id, role) : paths.queue(role), { replace: true });
  }

  function step(by: number) {
    const other = queue[queue.findIndex(({ id }) => id === taskId) + by];
    if (other) navigate(paths.task(other.id, role), { replace: true });
  }
  // With Alt, since the focus is mostly in a field. In a list of choices that opens the list.
  useHotkeys(
    [
      ["alt+ArrowDown", () => step(1)],
      ["alt+ArrowUp", () => step(-1)],
    ],
    ["SELECT"],
  );

  return (
    <SplitPage
      title={t.review.title}
      action={filter}
      listLabel={t.review.queue}
      entries={queue.map((task) => ({
        href: paths.task(task.id, role),
        label: describeTask(t, task),
        detail: (
          <>
            {task.urgent && (
              <Text span inherit fw={700} c="var(--mantine-color-error)">
                {t.review.urgent} ·{" "}
              </Text>
            )}
            {[task.assignee, task.asked && t.review.asked, task.reference].map(
              (part) => part && `${part} · `,
            )}
            <Age at={task.at} />
          </>
        ),
        current: task.id === taskId,
      }))}
    >
      <Loaded query={query}>{(task) => <TaskPanel task={task} onNext={openNext} />}</Loaded>
    </SplitPage>
  );
}

/** Has all that a task shows at hand before it opens. What fails here is reported then. */
function usePreloaded(task: Task | undefined) {
  const cache = useQueryClient();
  useEffect(() => {
    if (!task) return;
    const sources = task.draft.flatMap((box) => [...box.container.sources, ...box.seal.sources]);
    for (const { photo } of sources) {
      if (photo) cache.query(photoQuery(photo)).catch(noop);
    }
    if (task.type === "review_cont_seal") return;
    cache.query(taskQuery(task.id)).catch(noop);
    if (task.case_id !== null) cache.query(caseQuery(task.case_id)).catch(noop);
  }, [cache, task]);
}
