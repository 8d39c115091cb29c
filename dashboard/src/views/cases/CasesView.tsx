import { Group, TextInput } from "@mantine/core";
import { useSearchParams } from "wouter";
import { Empty } from "../../components/Empty";
import { Icon } from "../../components/Icon";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { numberInput } from "../../components/numberInput";
import { Page } from "../../components/Page";
import { Rows } from "../../components/Section";
import { useCaseSearch } from "../../components/useCaseSearch";
import { useText } from "../../text/language";
import { CaseRow } from "./CaseRow";
import { ImportButton } from "./ImportButton";
import { NewOrderButton } from "./NewTask";

export function CasesView() {
  const t = useText();
  const [params, setParams] = useSearchParams();
  const search = params.get("q") ?? "";
  const query = useCaseSearch(search);

  return (
    <Page
      title={t.cases.title}
      actions={
        <Group gap="xs">
          <NewOrderButton />
          <ImportButton />
        </Group>
      }
    >
      <TextInput
        {...numberInput}
        type="search"
        aria-label={t.cases.search}
        placeholder={t.cases.search}
        leftSection={<Icon name="search" size={16} />}
        value={search}
        onChange={({ target }) =>
          setParams(target.value ? { q: target.value } : {}, { replace: true })
        }
      />
      <Loaded query={query}>
        {(cases) => {
          if (cases.length > 0) {
            return (
              <Rows>
                {cases.map((booking) => (
                  <CaseRow key={booking.id} booking={booking} />
                ))}
              </Rows>
            );
          }
          if (search) return <Empty icon="search" title={t.cases.noMatch} />;
          return <Empty icon="box" title={t.cases.empty} hint={t.import.hint} />;
        }}
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}
