import { Box, Stack } from "@mantine/core";
import { Redirect } from "wouter";
import { useSession } from "../../api/rights";
import { SplitPage } from "../../components/SplitPage";
import { paths } from "../../paths";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";
import { NotFoundView } from "../NotFoundView";
import { SECTIONS, sectionsFor } from "./sections";

export function SettingsView({ section }: { section?: string }) {
  const t = useText();
  const s = useSettingsText();
  const names = sectionsFor(useSession());
  const current = names.find((name) => name === section);
  if (!section && names[0]) return <Redirect to={paths.setting(names[0])} replace />;
  if (!current) return <NotFoundView />;
  const Content = SECTIONS[current];
  return (
    <SplitPage
      title={t.shell.settings}
      listLabel={t.shell.settings}
      entries={names.map((name) => ({
        href: paths.setting(name),
        label: s[name].title,
        detail: (
          <Box component="span" visibleFrom="md">
            {s[name].about}
          </Box>
        ),
        current: name === current,
      }))}
    >
      <Stack gap="xl" p={{ base: "sm", sm: "lg" }} maw={880} w="100%" mx="auto">
        <Content />
      </Stack>
    </SplitPage>
  );
}
