import { Button, Paper, Table } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { SHEET_URL } from "../../api/files";
import { sheetQuery } from "../../api/queries";
import type { SheetRow } from "../../api/types";
import { Empty } from "../../components/Empty";
import { Icon } from "../../components/Icon";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Page } from "../../components/Page";
import { Time } from "../../components/Time";
import { useText } from "../../text/language";
import { SealCell } from "./SealCell";
import classes from "./sheet.module.css";

export function SheetView() {
  const t = useText();
  const query = useInfiniteQuery(sheetQuery);
  return (
    <Page
      title={t.sheet.title}
      hint={t.sheet.hint}
      actions={
        <Button
          component="a"
          href={SHEET_URL}
          download
          variant="default"
          leftSection={<Icon name="download" size={16} />}
        >
          {t.sheet.download}
        </Button>
      }
    >
      <Loaded query={query}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon="sheet" title={t.sheet.empty} hint={t.sheet.emptyHint} />
          ) : (
            <Rows rows={rows} />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}

function Rows({ rows }: { rows: SheetRow[] }) {
  const t = useText();
  const { booking, container, seal, sizeType, customer, driver } = t.common;
  return (
    <Paper className={classes.sheet}>
      <Table withColumnBorders>
        <Table.Thead>
          <Table.Tr>
            {[booking, container, seal, sizeType, customer, driver, t.sheet.updated].map(
              (heading) => (
                <Table.Th key={heading}>{heading}</Table.Th>
              ),
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={row.id}>
              <Table.Td ff="monospace">{row.booking}</Table.Td>
              <Table.Td ff="monospace">{row.container}</Table.Td>
              <Table.Td p={0} w={160}>
                <SealCell row={row} />
              </Table.Td>
              <Table.Td>{row.size_type}</Table.Td>
              <Table.Td>{row.customer}</Table.Td>
              <Table.Td>{row.driver}</Table.Td>
              <Table.Td c="dimmed">
                <Time at={row.updated_at} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}
