import { Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { noop, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { Redirect, useLocation } from "wouter";
import { photoQuery } from "../../api/files";
import { openTasksQuery, taskQuery } from "../../api/queries";
import type { Task } from "../../api/types";
import { Empty } from "../../components/Empty";
import { Loaded } from "../../components/Loaded";
import { Page } from "../../components/Page";
import { SplitPage } from "../../components/SplitPage";
import { Age } from "../../components/Time";
import { paths } from "../../paths";
import { describeTask } from "../../text/describe";
import { useText } from "../../text/language";
import { queueOf, taskAfter } from "./queue";
import { RoleFilter } from "./RoleFilter";
import { TaskPanel } from "./TaskPanel";

export function ReviewView({ taskId }: { taskId?: number }) {
  const t = useText();
  // People keep to their role from day to day.
  const [role, setRole] = useLocalStorage({
    key: "role",
    defaultValue: "",
    getInitialValueInEffect: false,
  });
  const [, navigate] = useLocation();

  function chooseRole(chosen: string) {
    setRole(chosen);
    navigate(paths.review);
  }

  return (
    <Loaded query={useQuery(openTasksQuery)}>
      {(tasks) => {
        const queue = queueOf(tasks, role);
        const filter = <RoleFilter tasks={tasks} role={role} onChange={chooseRole} />;
        if (taskId !== undefined)
          return <Queue key={taskId} queue={queue} taskId={taskId} filter={filter} />;
        if (queue[0]) return <Redirect to={paths.task(queue[0].id)} replace />;
        return (
          <Page title={t.review.title} actions={filter}>
            <Empty icon="check" title={t.review.empty} hint={t.review.emptyHint} />
          </Page>
        );
      }}
    </Loaded>
  );
}

function Queue({ queue, taskId, filter }: { queue: Task[]; taskId: number; filter: ReactNode }) {
  const t = useText();
  const [, navigate] = useLocation();
  const cache = useQueryClient();
  const query = useQuery({
    ...taskQuery(taskId),
    // The list gives no forms, and only this type needs none.
    initialData: queue.find(({ id, type }) => id === taskId && type === "review_cont_seal"),
  });
  const next = taskAfter(queue, taskId);
  usePreloadedPhotos(next);

  // The settled task leaves the queue at once, or the queue would lead straight back to it.
  function openNext() {
    void cache.cancelQueries(openTasksQuery);
    cache.setQueryData(openTasksQuery.queryKey, (open) => open?.filter(({ id }) => id !== taskId));
    navigate(next ? paths.task(next.id) : paths.review, { replace: true });
  }

  return (
    <SplitPage
      title={t.review.title}
      action={filter}
      listLabel={t.review.queue}
      entries={queue.map((task) => ({
        href: paths.task(task.id),
        label: describeTask(t, task),
        detail: (
          <>
            {task.urgent && (
              <Text span inherit fw={700} c="var(--mantine-color-error)">
                {t.review.urgent} ·{" "}
              </Text>
            )}
            {task.asked && `${t.review.asked} · `}
            {task.reference && `${task.reference} · `}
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

function usePreloadedPhotos(task: Task | undefined) {
  const cache = useQueryClient();
  useEffect(() => {
    const sources = task?.draft.flatMap((box) => [...box.container.sources, ...box.seal.sources]);
    for (const { photo } of sources ?? []) {
      // A photo that fails here is reported when its task opens.
      if (photo) cache.query(photoQuery(photo)).catch(noop);
    }
  }, [cache, task]);
}
