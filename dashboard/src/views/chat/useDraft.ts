import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { randomId, postChat } from "../../api/commands";
import { useNotify } from "../../components/useNotify";
import { useText } from "../../text/language";

export type Draft = ReturnType<typeof useDraft>;

const blank = () => ({ id: randomId(), text: "", photos: [] as File[] });

/**
 * The message being written. It keeps its id until the server has confirmed it, so sending again
 * after a lost answer counts once. It cannot change while it is being sent.
 */
export function useDraft(group: string, onSent: () => void) {
  const t = useText();
  const notify = useNotify();
  const [draft, setDraft] = useState(blank);

  const post = useMutation({
    mutationFn: (sender: string) => postChat(group, { ...draft, sender }),
    onSuccess: ({ duplicate }) => {
      if (duplicate) notify.warn(t.chat.duplicate);
      setDraft(blank());
      onSent();
    },
  });
  const sending = post.isPending;
  const sendable = !sending && (draft.text.trim() !== "" || draft.photos.length > 0);

  function change(changes: Partial<typeof draft>) {
    if (!sending) setDraft({ ...draft, ...changes });
  }

  return {
    ...draft,
    sending,
    sendable,
    error: post.error,
    setText: (text: string) => change({ text }),
    addPhotos: (files: File[]) => change({ photos: [...draft.photos, ...files] }),
    removePhoto: (index: number) => change({ photos: draft.photos.filter((_, i) => i !== index) }),
    send: (sender: string) => {
      if (sendable) post.mutate(sender);
    },
  };
}
