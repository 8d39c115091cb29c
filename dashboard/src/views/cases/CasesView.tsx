import { useQueryClient } from "@tanstack/react-query";
import type { KeyboardEvent } from "react";
import { useLocation } from "wouter";
import { casesQuery } from "../../api/queries";
import { Empty } from "../../components/Empty";
import { hasKeyboard } from "../../components/keyboard";
import { Listed } from "../../components/Listed";
import { Page } from "../../components/Page";
import { SearchBox } from "../../components/SearchBox";
import { TextLink } from "../../components/TextLink";
import { useCaseSearch } from "../../components/useCaseSearch";
import { useNotify } from "../../components/useNotify";
import { useParam } from "../../components/useParam";
import { paths } from "../../paths";
import { useText } from "../../text/language";
import { CaseRow } from "./CaseRow";

export function CasesView() {
  const t = useText();
  const [search] = useParam("q");
  const query = useCaseSearch(search);
  const cache = useQueryClient();
  const notify = useNotify();
  const [, navigate] = useLocation();

  // The list on screen may still be that of the text before.
  function openFirst({ key, nativeEvent }: KeyboardEvent) {
    if (key !== "Enter" || nativeEvent.isComposing || search.trim() === "") return;
    cache.infiniteQuery(casesQuery(search.trim())).then(([first]) => {
      if (first) navigate(paths.case(first.id));
    }, notify.failed);
  }

  const empty = search ? (
    <Empty icon="search" title={t.cases.noMatch} />
  ) : (
    <Empty icon="box" title={t.cases.empty} hint={t.import.hint}>
      <TextLink href={paths.bookings}>{t.views.bookings}</TextLink>
    </Empty>
  );
  return (
    <Page title={t.cases.title}>
      <SearchBox size="md" autoFocus={hasKeyboard()} onKeyDown={openFirst} />
      <Listed query={query} empty={empty}>
        {(booking) => <CaseRow key={booking.id} booking={booking} search={search} />}
      </Listed>
    </Page>
  );
}
