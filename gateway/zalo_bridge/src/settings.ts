import { z } from "zod";

const environment = z.object({
  BRIDGE_ACCEPT_BAN_RISK: z.literal("yes", {
    error: 'Zalo may ban the account. Read docs/channels/zalo-personal.md, then set this to "yes"',
  }),
  BRIDGE_WEBHOOK_URL: z.url({ protocol: /^https?$/, error: "expected the channel's webhook_url" }),
  BRIDGE_SECRET: z.string({ error: "expected the channel's secret" }).min(16),
  BRIDGE_HOST: z.string().default("127.0.0.1"),
  BRIDGE_PORT: z.coerce.number().int().min(0).max(65535).default(8081),
  BRIDGE_DATA: z.string().default("data"),
  BRIDGE_MEDIA_HOSTS: z
    .string()
    .default("zdn.vn,zadn.vn,dlfl.vn,dlmd.me,flchat.vn,zaloapp.com")
    .transform((hosts) => hosts.split(",").map((host) => host.trim())),
});

/** Ends the program, naming each variable that is wrong. */
export function readSettings() {
  const settings = environment.safeParse(process.env);
  if (settings.success) return settings.data;
  for (const { path, message } of settings.error.issues) {
    console.error(`${path.join(".")}: ${message}`);
  }
  process.exit(2);
}
