import { notifications } from "@mantine/notifications";
import { describeError } from "../text/describe";
import { useText } from "../text/language";

/** Passing notices, for outcomes that have no place left on screen. */
export function useNotify() {
  const t = useText();
  const closeButtonProps = { "aria-label": t.common.close };
  return {
    done: (message: string) => {
      notifications.show({ message, color: "green", autoClose: 2500, closeButtonProps });
    },
    warn: (message: string) => {
      notifications.show({ message, color: "yellow", autoClose: 8000, closeButtonProps });
    },
    failed: (error: Error) => {
      notifications.show({
        ...describeError(t, error),
        color: "red",
        autoClose: 8000,
        closeButtonProps,
      });
    },
  };
}
