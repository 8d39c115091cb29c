import { Button, Group, Menu, SegmentedControl, Text } from "@mantine/core";
import { exportUrl } from "../../api/desk";
import { Empty } from "../../components/Empty";
import { Icon } from "../../components/Icon";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Page } from "../../components/Page";
import { SearchBox } from "../../components/SearchBox";
import { useNow } from "../../components/Time";
import { useCaseSearch } from "../../components/useCaseSearch";
import { useDownload } from "../../components/useDownload";
import { useMay } from "../../components/useMay";
import { useParam } from "../../components/useParam";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { NewOrderButton } from "../cases/NewTask";
import { BookingGrid } from "./BookingGrid";
import { ImportButton } from "./ImportButton";

export function BookingsView() {
  const t = useText();
  const d = useDeskText().bookings;
  const may = useMay();
  const [search] = useParam("q");
  const [shown, setShown] = useParam("show");
  const query = useCaseSearch(search, { onlyOpen: shown !== "all" });

  return (
    <Page
      fill
      title={t.views.bookings}
      actions={
        <Group gap="xs">
          <NewOrderButton />
          <ExportMenu />
          <ImportButton />
        </Group>
      }
    >
      <Group gap="xs" wrap="nowrap">
        <SearchBox flex={1} maw={520} />
        <SegmentedControl
          aria-label={d.shown}
          data={[
            { value: "", label: d.open },
            { value: "all", label: d.all },
          ]}
          value={shown === "all" ? shown : ""}
          onChange={setShown}
        />
      </Group>
      <Loaded query={query}>
        {(cases) => {
          if (cases.length > 0) return <BookingGrid cases={cases} />;
          if (search) return <Empty icon="search" title={t.cases.noMatch} />;
          return <Empty icon="box" title={t.cases.empty} hint={t.import.hint} />;
        }}
      </Loaded>
      <Group justify="space-between" gap="xs">
        <Text size="xs" c="dimmed" visibleFrom="sm">
          {may.assignTrucks && !!query.data?.length && d.hint}
        </Text>
        <LoadMore query={query} />
      </Group>
    </Page>
  );
}

function ExportMenu() {
  const d = useDeskText().bookings;
  const { download, pending } = useDownload();
  const monthAgo = new Date(useNow() - 30 * 86_400_000).toISOString().slice(0, 10);
  const choices = (label: string, since?: string) => (
    <>
      <Menu.Label>{label}</Menu.Label>
      <Menu.Item onClick={() => download(exportUrl("xlsx", since))}>Excel</Menu.Item>
      <Menu.Item onClick={() => download(exportUrl("csv", since))}>CSV</Menu.Item>
    </>
  );
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button variant="default" loading={pending} rightSection={<Icon name="more" size={16} />}>
          {d.export}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {choices(d.recent, monthAgo)}
        {choices(d.everything)}
      </Menu.Dropdown>
    </Menu>
  );
}
