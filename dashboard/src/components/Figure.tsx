import { Paper, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import classes from "./Figure.module.css";

interface Props {
  label: string;
  value: ReactNode;
  note?: ReactNode;
  /** It wants somebody's attention. */
  alarming?: boolean;
  href?: string;
}

/** One number that matters, as a tile. */
export function Figure({ label, value, note, alarming, href }: Props) {
  return (
    <Paper
      className={classes.figure}
      mod={{ alarming }}
      renderRoot={href ? (props: object) => <Link {...props} href={href} /> : undefined}
    >
      <Text size="xs" c="dimmed" fw={600}>
        {label}
      </Text>
      <span className={classes.value}>{value}</span>{" "}
      {note && <span className={classes.note}>{note}</span>}
    </Paper>
  );
}
