import { Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { reveal } from "./reveal";
import classes from "./SplitPage.module.css";
import { useViewTitle } from "./useViewTitle";

interface Entry {
  href: string;
  label: string;
  detail: ReactNode;
  current: boolean;
}

interface Props {
  title: string;
  action?: ReactNode;
  listLabel: string;
  entries: Entry[];
  children: ReactNode;
}

/** A list beside its chosen entry. On a phone the list is a strip above it. */
export function SplitPage({ title, action, listLabel, entries, children }: Props) {
  useViewTitle(title);
  return (
    <div className={classes.page}>
      <div className={classes.side}>
        <Title order={1} className={classes.title}>
          {title}
        </Title>
        <nav aria-label={listLabel} className={classes.list}>
          {entries.map(({ href, label, detail, current }) => (
            <Link
              key={href}
              ref={current ? reveal : undefined}
              href={href}
              aria-current={current}
              className={classes.entry}
            >
              <Text size="sm" fw={600} truncate>
                {label}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {detail}
              </Text>
            </Link>
          ))}
        </nav>
        {action && <div className={classes.action}>{action}</div>}
      </div>
      <div className={classes.content}>{children}</div>
    </div>
  );
}
