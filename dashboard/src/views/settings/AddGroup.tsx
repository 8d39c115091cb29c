import { Button, type ButtonProps } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { groupsQuery } from "../../api/queries";
import type { Group } from "../../api/types";
import { Dialog } from "../../components/Dialog";
import { GroupForm } from "../../components/GroupForm";

/** Makes a group in the built-in chat. */
export function AddGroup({
  label,
  preset,
  ...button
}: ButtonProps & { label: string; preset?: Partial<Group> }) {
  const [opened, { open, close }] = useDisclosure();
  const { data: groups = [] } = useQuery(groupsQuery);
  return (
    <>
      <Button variant="default" {...button} onClick={open}>
        {label}
      </Button>
      <Dialog opened={opened} onClose={close} title={label}>
        <GroupForm groups={groups} preset={preset} onDone={close} />
      </Dialog>
    </>
  );
}
