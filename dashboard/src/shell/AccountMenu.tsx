import {
  ActionIcon,
  Button,
  Kbd,
  Popover,
  SegmentedControl,
  Stack,
  Text,
  useMantineColorScheme,
  type MantineColorScheme,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { logOut } from "../api/commands";
import type { Session } from "../api/types";
import { Icon } from "../components/Icon";
import { LanguageSwitch } from "../components/LanguageSwitch";
import { useNotify } from "../components/useNotify";
import { paths } from "../paths";
import { useFrameText } from "../text/frame";
import { useText } from "../text/language";

export function AccountMenu({ session, onJump }: { session: Session; onJump: () => void }) {
  const t = useText();
  const f = useFrameText();
  const [opened, setOpened] = useState(false);
  const notify = useNotify();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const leave = useMutation({
    mutationFn: logOut,
    // Loading the page anew leaves nothing of this user's in memory. Until then, fetch no more.
    onSuccess: () => new Promise(() => location.assign("/")),
    onError: notify.failed,
  });

  return (
    <Popover
      opened={opened}
      onChange={setOpened}
      position="bottom-end"
      shadow="md"
      width={260}
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <ActionIcon
          variant="default"
          size="lg"
          radius="xl"
          aria-label={t.shell.account}
          onClick={() => setOpened(!opened)}
        >
          <Icon name="person" />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p="sm">
        <Stack gap="xs">
          <Text size="sm" truncate>
            <b>{session.user}</b> · {session.tenant}
          </Text>
          <LanguageSwitch />
          <SegmentedControl
            aria-label={t.shell.appearance}
            data={Object.entries(t.shell.schemes).map(([value, label]) => ({ value, label }))}
            value={colorScheme}
            onChange={(value) => setColorScheme(value as MantineColorScheme)}
          />
          <Button
            variant="default"
            visibleFrom="sm"
            rightSection={<Kbd size="xs">Ctrl K</Kbd>}
            onClick={() => {
              setOpened(false);
              onJump();
            }}
          >
            {f.jump.title}
          </Button>
          <Button
            variant="default"
            component={Link}
            href={paths.account}
            onClick={() => setOpened(false)}
          >
            {f.views.account}
          </Button>
          <Button variant="default" loading={leave.isPending} onClick={() => leave.mutate()}>
            {t.shell.logOut}
          </Button>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
