import { Button } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { typeSheetSeal } from "../../api/commands";
import { SHEET_URL } from "../../api/files";
import { sheetQuery } from "../../api/queries";
import type { SheetRow } from "../../api/types";
import { Code } from "../../components/Code";
import { TableFrame } from "../../components/DataTable";
import { EditableCell } from "../../components/EditableCell";
import { Empty } from "../../components/Empty";
import { Icon } from "../../components/Icon";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { numberInput } from "../../components/numberInput";
import { Page } from "../../components/Page";
import { Time } from "../../components/Time";
import { useText } from "../../text/language";

export function SheetView() {
  const t = useText();
  const query = useInfiniteQuery(sheetQuery);
  return (
    <Page
      fill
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
    <TableFrame sheet label={t.sheet.title}>
      <thead>
        <tr>
          {[booking, container, seal, sizeType, customer, driver, t.sheet.updated].map(
            (heading) => (
              <th key={heading}>{heading}</th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
            <td>
              <Code>{row.booking}</Code>
            </td>
            <td>
              <Code>{row.container}</Code>
            </td>
            <td>
              <EditableCell
                {...numberInput}
                ff="monospace"
                miw={150}
                aria-label={t.sheet.sealOf(row.container)}
                placeholder={t.sheet.typeSeal}
                value={row.seal}
                done={t.sheet.saved}
                onSave={(typed) => typeSheetSeal(row.id, typed)}
              />
            </td>
            <td>{row.size_type}</td>
            <td>{row.customer}</td>
            <td>{row.driver}</td>
            <td>
              <Time at={row.updated_at} />
            </td>
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}
