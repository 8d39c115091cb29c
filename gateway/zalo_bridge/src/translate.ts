import type { GroupMessage } from "zca-js";
import { z } from "zod";
import type { MessageEvent } from "./protocol.ts";
import type { Entry } from "./spool.ts";

// Zalo's shapes are known only from captures, so a field that is not as expected counts as absent.
const text = z.string().catch("");
const whole = z.coerce.number().int().nonnegative().optional().catch(undefined);
const attachment = z
  .object({ title: text, description: text, href: text, params: text })
  .catch({ title: "", description: "", href: "", params: "" });
const photoParams = z.object({
  hd: text,
  group_layout_id: z.union([z.string(), z.number()]).optional().catch(undefined),
  id_in_group: whole,
  total_item_in_group: whole,
});

function readPhotoParams(json: string): Partial<z.infer<typeof photoParams>> {
  try {
    return photoParams.parse(JSON.parse(json));
  } catch {
    return {};
  }
}

function translatePhoto(event: MessageEvent, photo: z.infer<typeof attachment>): Entry {
  const params = readPhotoParams(photo.params);
  const album = params.group_layout_id
    ? {
        id: String(params.group_layout_id),
        index: params.id_in_group,
        count: params.total_item_in_group,
      }
    : undefined;
  return {
    event: { ...event, text: photo.title || photo.description, album },
    file: { url: (params.hd ?? "") || photo.href },
  };
}

/** Gives nothing for a message that cannot matter. */
export function translate({ threadId: chat, data, isSelf }: GroupMessage): Entry | undefined {
  if (isSelf) return undefined;
  const event: MessageEvent = {
    type: "message",
    chat,
    id: data.msgId,
    sender: data.uidFrom,
    sender_name: data.dName,
    sent_at: Number(data.ts),
    text: "",
    quoted: data.quote ? String(data.quote.globalMsgId) : undefined,
  };
  if (typeof data.content === "string") return { event: { ...event, text: data.content } };
  const content = attachment.parse(data.content);
  switch (data.msgType) {
    case "chat.photo":
      return translatePhoto(event, content);
    case "share.file": {
      const file = { url: content.href, name: content.title };
      return { event: { ...event, text: content.description }, file };
    }
    // A text with styles, and one with a link.
    case "webchat":
    case "chat.recommended":
      return { event: { ...event, text: content.title } };
    case "chat.sticker":
    case "chat.gif":
      return undefined;
    default:
      return { event: { type: `zalo.${data.msgType}`, chat, id: data.msgId } };
  }
}
