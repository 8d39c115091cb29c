import { Button, Paper, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";
import { minorButton } from "../../components/minorButton";
import { Rows } from "../../components/Section";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";

const SHOWN_AT_FIRST = 8;

interface Props {
  /** Of all that there are, which may be more than the rows. */
  count: number;
  empty: string;
  children: ReactNode[];
}

/** The first few rows, so that one long list does not push the others out of sight. */
export function Shortlist({ count, empty, children: rows }: Props) {
  const t = useText();
  const d = useDeskText();
  const [unfolded, { open }] = useDisclosure();
  if (rows.length === 0) return <Calm>{empty}</Calm>;
  const shown = unfolded ? rows : rows.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <Rows>{shown}</Rows>
      {shown.length < rows.length ? (
        <Button {...minorButton} mr="auto" onClick={open}>
          {t.common.loadMore} ({count - shown.length})
        </Button>
      ) : (
        count > rows.length && <Calm>{d.andMore(count - rows.length)}</Calm>
      )}
    </>
  );
}

export function Calm({ children }: { children: string }) {
  return (
    <Paper p="sm">
      <Text size="sm" c="dimmed">
        {children}
      </Text>
    </Paper>
  );
}
