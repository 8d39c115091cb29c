import { NativeSelect } from "@mantine/core";
import type { Task } from "../../api/types";
import { useText } from "../../text/language";

interface Props {
  tasks: Task[];
  role: string;
  onChange: (role: string) => void;
}

export function RoleFilter({ tasks, role, onChange }: Props) {
  const t = useText();
  // A tenant's catalog may have roles of its own.
  const roles = new Set(["", ...Object.keys(t.roles), ...tasks.map((task) => task.role), role]);
  return (
    <NativeSelect
      size="xs"
      w={{ base: 96, md: 148 }}
      aria-label={t.review.role}
      value={role}
      onChange={({ target }) => onChange(target.value)}
    >
      {[...roles].map((one) => (
        <option key={one} value={one}>
          {one === ""
            ? t.review.allRoles
            : `${t.roles[one] ?? one} (${tasks.filter((task) => task.role === one).length})`}
        </option>
      ))}
    </NativeSelect>
  );
}
