import { Modal, type ModalProps } from "@mantine/core";
import { useText } from "../text/language";

export function Dialog(props: ModalProps) {
  const t = useText();
  return (
    <Modal
      centered
      closeButtonProps={{ "aria-label": t.common.close }}
      styles={{ title: { fontWeight: 650, minWidth: 0 } }}
      {...props}
    />
  );
}
