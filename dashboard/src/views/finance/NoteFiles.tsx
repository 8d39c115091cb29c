import { Anchor, Group } from "@mantine/core";
import { debitNoteUrl } from "../../api/desk";
import { useDeskText } from "../../text/desk";

/** A debit note, to print or to send. */
export function NoteFiles({ id, number }: { id: number; number: string }) {
  const d = useDeskText().finance;
  return (
    <Group gap="sm" justify="end" wrap="nowrap" fz="sm">
      <Anchor
        inherit
        href={debitNoteUrl(id, "page")}
        target="_blank"
        aria-label={d.printNote(number)}
      >
        {d.print}
      </Anchor>
      <Anchor inherit href={debitNoteUrl(id, "xlsx")} download aria-label={d.downloadNote(number)}>
        Excel
      </Anchor>
    </Group>
  );
}
