import { Alert } from "@mantine/core";
import type { ReactNode } from "react";
import { describeError } from "../text/describe";
import { useText } from "../text/language";
import { Icon } from "./Icon";

export function ErrorAlert({ error, children }: { error: Error | null; children?: ReactNode }) {
  const t = useText();
  if (!error) return null;
  const { title, message } = describeError(t, error);
  return (
    <Alert color="red" p="sm" title={title} icon={<Icon name="alert" />}>
      <div>{message}</div>
      {children}
    </Alert>
  );
}
