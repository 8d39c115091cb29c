import { Stack } from "@mantine/core";
import { Redirect } from "wouter";
import { SplitPage } from "../../components/SplitPage";
import { paths } from "../../paths";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";
import { Channels } from "./Channels";
import { Customers } from "./Customers";
import { Drivers } from "./Drivers";
import { Groups } from "./Groups";
import { Steps } from "./Steps";

const SECTIONS = {
  steps: Steps,
  channels: Channels,
  groups: Groups,
  drivers: Drivers,
  customers: Customers,
};
const NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

export default function SettingsView({ section }: { section?: string }) {
  const t = useText();
  const s = useSettingsText();
  const current = NAMES.find((name) => name === section);
  if (!current) return <Redirect to={paths.setting("steps")} replace />;
  const Content = SECTIONS[current];
  return (
    <SplitPage
      title={t.shell.settings}
      listLabel={t.shell.settings}
      entries={NAMES.map((name) => ({
        href: paths.setting(name),
        label: s[name].title,
        detail: s[name].about,
        current: name === current,
      }))}
    >
      <Stack gap="xl" p={{ base: "sm", sm: "lg" }} maw={880} w="100%" mx="auto">
        <Content />
      </Stack>
    </SplitPage>
  );
}
