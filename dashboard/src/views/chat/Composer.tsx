import { ActionIcon, FileButton, Stack, Textarea, TextInput } from "@mantine/core";
import { useRef, type KeyboardEvent, type SyntheticEvent } from "react";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Icon } from "../../components/Icon";
import { hasKeyboard } from "../../components/keyboard";
import { useText } from "../../text/language";
import { Attachment } from "./Attachment";
import classes from "./chat.module.css";
import type { Draft } from "./useDraft";

interface Props {
  draft: Draft;
  sender: string;
  onSenderChange: (sender: string) => void;
}

export function Composer({ draft, sender, onSenderChange }: Props) {
  const t = useText();
  const resetPicker = useRef<() => void>(null);

  function pick(files: File[]) {
    draft.addPhotos(files);
    // Otherwise the same file could not be picked twice in a row.
    resetPicker.current?.();
  }

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    draft.send(sender.trim());
  }

  function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
    // Vietnamese input methods use Enter to finish a word.
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    if (!hasKeyboard()) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <Stack component="form" gap="xs" onSubmit={submit}>
      <ErrorAlert error={draft.error} />
      {draft.photos.length > 0 && (
        <div className={classes.strip}>
          {draft.photos.map((file, i) => (
            <Attachment key={i} file={file} onRemove={() => draft.removePhoto(i)} />
          ))}
        </div>
      )}
      <div className={classes.composer}>
        <TextInput
          aria-label={t.chat.sender}
          placeholder={t.chat.sender}
          title={t.chat.sender}
          leftSection={<Icon name="person" size={16} />}
          required
          maxLength={200}
          value={sender}
          onChange={(event) => onSenderChange(event.target.value)}
        />
        <FileButton multiple accept="image/*" resetRef={resetPicker} onChange={pick}>
          {(props) => (
            <ActionIcon
              {...props}
              variant="default"
              size={36}
              aria-label={t.chat.addPhotos}
              title={t.chat.addPhotos}
            >
              <Icon name="photo" />
            </ActionIcon>
          )}
        </FileButton>
        <Textarea
          aria-label={t.chat.caption}
          placeholder={t.chat.captionHint}
          autosize
          autoFocus={hasKeyboard()}
          maxRows={5}
          maxLength={10_000}
          value={draft.text}
          onChange={(event) => draft.setText(event.target.value)}
          onKeyDown={sendOnEnter}
        />
        <ActionIcon
          type="submit"
          size={36}
          aria-label={t.chat.send}
          disabled={!draft.sendable}
          loading={draft.sending}
        >
          <Icon name="send" />
        </ActionIcon>
      </div>
    </Stack>
  );
}
