import { Button, type ButtonProps } from "@mantine/core";
import { useText } from "../text/language";
import { Icon } from "./Icon";
import { useNotify } from "./useNotify";

export function CopyButton({
  text,
  onCopied,
  ...button
}: ButtonProps & { text: string; onCopied?: () => void }) {
  const t = useText();
  const notify = useNotify();

  function copy() {
    if (toClipboard(text)) {
      notify.done(t.common.copied);
      onCopied?.();
    } else {
      notify.warn(t.common.notCopied);
    }
  }

  return (
    <Button {...button} leftSection={<Icon name="copy" size={16} />} onClick={copy}>
      {t.common.copy}
    </Button>
  );
}

/** `navigator.clipboard` is missing over plain HTTP, as when a phone opens an office server. */
function toClipboard(text: string): boolean {
  const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  Object.assign(holder.style, { position: "fixed", top: "0", opacity: "0" });
  const focused = document.activeElement;
  document.body.append(holder);
  holder.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
