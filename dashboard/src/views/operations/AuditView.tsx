import { Badge, Code, NativeSelect, Text } from "@mantine/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { usersQuery } from "../../api/access";
import { auditQuery, type AuditEntry } from "../../api/operations";
import { useSession } from "../../api/rights";
import { Empty } from "../../components/Empty";
import { Listed } from "../../components/Listed";
import { Page } from "../../components/Page";
import { Row } from "../../components/Section";
import { Time } from "../../components/Time";
import { useParam } from "../../components/useParam";
import { useFrameText } from "../../text/frame";
import { useOperationsText } from "../../text/operations";

export function AuditView() {
  const s = useOperationsText().audit;
  const title = useFrameText().views.audit;
  const [user, setUser] = useParam("user");
  const { data: users = [] } = useQuery(usersQuery);
  // The one in the URL may have been removed since.
  const names = new Set(
    [useSession().user, ...users.map(({ name }) => name), user].filter(Boolean),
  );
  const filter = (
    <NativeSelect
      aria-label={s.user}
      data={[{ value: "", label: s.everyone }, ...names]}
      value={user}
      onChange={({ target }) => setUser(target.value)}
    />
  );
  return (
    <Page title={title} hint={s.hint} actions={filter}>
      <Listed
        query={useInfiniteQuery(auditQuery(user))}
        empty={<Empty icon="history" title={s.empty} />}
      >
        {(entry) => <Entry key={entry.id} {...entry} />}
      </Listed>
    </Page>
  );
}

function Entry({ user, method, route, parameters, body, status, at }: AuditEntry) {
  const s = useOperationsText().audit;
  const action = s.actions[`${method} ${route}`];
  const path = route.replace(/{(\w+)}/g, (place, name: string) => parameters[name] ?? place);
  const words = action ? [action, ...Object.values(parameters)].join(" ") : `${method} ${path}`;
  return (
    <Row
      title={status === 401 ? <Badge color="red">{s.failedLogin}</Badge> : words}
      detail={
        Object.keys(body ?? {}).length > 0 && (
          <Code bg="none" c="dimmed" p={0}>
            {JSON.stringify(body)}
          </Code>
        )
      }
    >
      <Text size="xs" c="dimmed">
        <b>{user}</b> · <Time at={at} />
      </Text>
    </Row>
  );
}
