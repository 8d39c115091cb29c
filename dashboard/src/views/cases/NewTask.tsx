import { Button, Menu } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useLocation } from "wouter";
import { openTask } from "../../api/commands";
import { openTasksQuery } from "../../api/queries";
import type { Case, NewTask } from "../../api/types";
import { Icon } from "../../components/Icon";
import { useMay } from "../../components/useMay";
import { useNotify } from "../../components/useNotify";
import { paths } from "../../paths";
import { useText } from "../../text/language";

const PAPERS = {
  export: ["release", "si", "vgm", "customs"],
  import: ["delivery_order", "customs"],
};

export function NewTaskMenu({ booking }: { booking: Case }) {
  const t = useText();
  const { mutate, isPending } = useNewTask();
  const may = useMay();
  const item = (label: string | undefined, type: string, intent: string, detail?: string) => (
    <Menu.Item key={label} onClick={() => mutate({ type, intent, detail, case_id: booking.id })}>
      {label}
    </Menu.Item>
  );
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button loading={isPending} rightSection={<Icon name="more" size={16} />}>
          {t.newTask.title}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {item(t.newTask.change, "change_order", "order_change")}
        {item(t.newTask.milestone, "confirm_step", "milestone")}
        {may.enterMoney && item(t.newTask.cost, "confirm_expense", "expense")}
        {may.enterMoney && item(t.newTask.payment, "confirm_payment", "billing", "paid")}
        <Menu.Label>{t.newTask.paper}</Menu.Label>
        {PAPERS[booking.direction].map((paper) =>
          item(t.facts[paper], "confirm_step", "document", paper),
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

export function NewOrderButton() {
  const t = useText();
  const { mutate, isPending } = useNewTask();
  return (
    <Button
      variant="default"
      loading={isPending}
      onClick={() => mutate({ type: "take_order", intent: "new_order" })}
    >
      {t.newTask.order}
    </Button>
  );
}

/** Opens a task and goes to it. A workflow makes it a moment later, so the answer has no id. */
function useNewTask() {
  const t = useText();
  const notify = useNotify();
  const cache = useQueryClient();
  const [, navigate] = useLocation();
  const { data: tasks } = useQuery(openTasksQuery);
  const opening = useMutation({
    mutationFn: async ({ type, ...task }: NewTask & { type: string }) => {
      const earlier = new Set((await cache.query(openTasksQuery)).map(({ id }) => id));
      await openTask(task);
      return { type, earlier, caseId: task.case_id };
    },
    onSuccess: () => notify.done(t.newTask.opened),
    onError: notify.failed,
  });

  const wanted = opening.data;
  const id =
    wanted &&
    tasks?.find(
      (task) =>
        task.type === wanted.type &&
        !wanted.earlier.has(task.id) &&
        task.message === null &&
        (task.case_id === null || task.case_id === wanted.caseId),
    )?.id;
  useEffect(() => {
    if (id) navigate(paths.task(id));
  }, [id, navigate]);
  return opening;
}
