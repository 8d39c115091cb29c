import { Button, Group, Text, type ButtonProps } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useText } from "../text/language";
import { Dialog } from "./Dialog";

interface Props {
  label: string;
  question: string;
  consequence: string;
  loading: boolean;
  button?: ButtonProps;
  onConfirm: () => void;
}

/** A button for what cannot be undone. */
export function ConfirmButton({ label, question, consequence, loading, button, onConfirm }: Props) {
  const t = useText();
  const [opened, { open, close }] = useDisclosure();

  function confirm() {
    close();
    onConfirm();
  }

  return (
    <>
      <Button variant="default" {...button} loading={loading} onClick={open}>
        {label}
      </Button>
      <Dialog opened={opened} onClose={close} title={question}>
        <Text size="sm">{consequence}</Text>
        <Group justify="end" mt="md" gap="xs">
          <Button variant="default" onClick={close}>
            {t.common.cancel}
          </Button>
          <Button color="red" onClick={confirm}>
            {label}
          </Button>
        </Group>
      </Dialog>
    </>
  );
}
