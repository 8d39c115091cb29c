import { useQuery } from "@tanstack/react-query";
import { ApiError } from "../../api/client";
import { randomId } from "../../api/commands";
import { channelsQuery, putChannel } from "../../api/settings";
import type { ChannelConfig } from "../../api/types";
import { choicesOf, type Field } from "../../components/form/draft";
import { FormDialog } from "../../components/form/FormDialog";
import { useSettingsText } from "../../text/settings";
import type { SettingsText } from "../../text/settings.en";

export type Setup = keyof SettingsText["channels"]["kinds"];

type Members = Partial<Record<keyof SettingsText["channels"]["fields"], Partial<Field>>>;

const plain = { required: true };
const hidden = { required: true, kind: "secret" } as const;

const MEMBERS: Record<Setup, Members> = {
  bridge: { secret: plain, send_url: plain },
  zalo_oa: {
    app_id: plain,
    oa_id: plain,
    app_secret: hidden,
    oa_secret_key: hidden,
    refresh_token: hidden,
  },
  telegram: {
    token: hidden,
    mode: { choices: choicesOf({ polling: "Polling", webhook: "Webhook" }), required: true },
  },
  whatsapp: {
    phone_number_id: plain,
    access_token: hidden,
    app_secret: hidden,
    verify_token: hidden,
  },
  http: { secret: plain, send_url: {} },
  email: { url: plain, from: plain, username: {}, password: { kind: "secret" } },
};

/** Where the bridge listens, unless it is told otherwise. */
const BRIDGE_URL = "http://127.0.0.1:8081";

interface Props {
  setup: Setup;
  /** The channel that gets new credentials. Without one, the form adds a channel. */
  name?: string;
  onClose: () => void;
}

export function ChannelDialog({ setup, name: existing, onClose }: Props) {
  const s = useSettingsText().channels;
  const { data: channels = [] } = useQuery(channelsQuery);
  const isBridge = setup === "bridge";
  const members = Object.entries(MEMBERS[setup]).map(([name, field]) => ({
    name,
    label: s.fields[name as keyof Members],
    hint: name === "secret" ? s.secretHint : undefined,
    ...field,
  }));

  async function save({ name, ...config }: { name: string }) {
    // The same call adds and changes, so a name used twice would cut the first channel off.
    if (existing === undefined && channels.some((other) => other.name === name))
      throw new ApiError(409, { detail: s.nameTaken });
    await putChannel(name, { ...config, kind: isBridge ? "http" : setup } as ChannelConfig);
  }

  return (
    <FormDialog
      title={s.kinds[setup]}
      hint={isBridge ? s.banRisk : undefined}
      fields={[
        {
          name: "name",
          label: s.name,
          hint: s.nameHint,
          required: true,
          fixed: existing !== undefined,
        },
        ...members,
      ]}
      known={{
        name: existing,
        mode: "polling",
        secret: randomId(),
        send_url: isBridge ? BRIDGE_URL : "",
      }}
      onSubmit={save}
      onClose={onClose}
    />
  );
}
