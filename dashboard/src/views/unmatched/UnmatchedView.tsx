import { useInfiniteQuery } from "@tanstack/react-query";
import { unmatchedQuery } from "../../api/queries";
import { Empty } from "../../components/Empty";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Operations } from "../../components/Operations";
import { Page } from "../../components/Page";
import { useText } from "../../text/language";
import { ImportButton } from "../bookings/ImportButton";
import { UnmatchedMessage } from "./UnmatchedMessage";

export function UnmatchedView() {
  const t = useText();
  const query = useInfiniteQuery(unmatchedQuery);
  return (
    <Page title={t.unmatched.title} hint={t.unmatched.hint} actions={<ImportButton />}>
      <Loaded query={query}>
        {(messages) =>
          messages.length === 0 ? (
            <Empty icon="check" title={t.unmatched.empty} />
          ) : (
            messages.map((message) => <UnmatchedMessage key={message.id} message={message} />)
          )
        }
      </Loaded>
      <LoadMore query={query} />
      <Operations />
    </Page>
  );
}
