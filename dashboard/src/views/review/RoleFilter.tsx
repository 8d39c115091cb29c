import { NativeSelect } from "@mantine/core";
import { useLocation } from "wouter";
import { hasRole, useSession } from "../../api/rights";
import type { Task } from "../../api/types";
import { paths } from "../../paths";
import { useText } from "../../text/language";

export function RoleFilter({ tasks, role }: { tasks: Task[]; role: string }) {
  const t = useText();
  const [, navigate] = useLocation();
  const answersAll = hasRole(useSession());
  // A tenant's catalog may have roles of its own.
  const roles = new Set([...Object.keys(t.roles), ...tasks.map((task) => task.role), role]);
  const countOf = (one: string) => tasks.filter((task) => task.role === one).length;
  return (
    <NativeSelect
      size="xs"
      w={{ base: 96, md: 132 }}
      aria-label={t.review.role}
      value={answersAll && role === "" ? "all" : role}
      data={[
        ...(answersAll ? [] : [{ value: "", label: t.review.myRoles }]),
        { value: "all", label: t.review.allRoles },
        ...[...roles]
          .filter((one) => one !== "" && one !== "all")
          .map((one) => ({ value: one, label: `${t.roles[one] ?? one} (${countOf(one)})` })),
      ]}
      onChange={({ target }) => navigate(paths.queue(target.value))}
    />
  );
}
