import { noop, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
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
import { taskAfter } from "./queue";
import { TaskPanel } from "./TaskPanel";

export function ReviewView({ taskId }: { taskId?: number }) {
  const t = useText();
  return (
    <Loaded query={useQuery(openTasksQuery)}>
      {(queue) => {
        if (taskId !== undefined) return <Queue key={taskId} queue={queue} taskId={taskId} />;
        if (queue[0]) return <Redirect to={paths.task(queue[0].id)} replace />;
        return (
          <Page title={t.review.title}>
            <Empty icon="check" title={t.review.empty} hint={t.review.emptyHint} />
          </Page>
        );
      }}
    </Loaded>
  );
}

function Queue({ queue, taskId }: { queue: Task[]; taskId: number }) {
  const t = useText();
  const [, navigate] = useLocation();
  const cache = useQueryClient();
  const query = useQuery({
    ...taskQuery(taskId),
    initialData: queue.find((task) => task.id === taskId),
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
      listLabel={t.review.queue}
      entries={queue.map((task) => ({
        href: paths.task(task.id),
        label: task.reference ?? describeTask(t, task),
        detail: (
          <>
            <Age at={task.at} />
            {task.message && ` · ${task.message.sender}`}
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
