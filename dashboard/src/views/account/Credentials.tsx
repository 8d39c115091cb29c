import { Badge } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { credentialsQuery, revoke, type Credential } from "../../api/access";
import { useSession } from "../../api/rights";
import { CommandButton } from "../../components/CommandButton";
import { Listed } from "../../components/Listed";
import { minorButton } from "../../components/minorButton";
import { Row } from "../../components/Section";
import { Age, Time } from "../../components/Time";
import { useSettingsText } from "../../text/settings";
import { describeBrowser } from "./browser";

/** Tokens or sessions: one user's, or all that the caller may see. */
export function Credentials({ kind, user }: { kind: Credential["kind"]; user?: string }) {
  const s = useSettingsText().credentials;
  const own = useSession().credential_id;
  const words = s[kind];
  return (
    <Listed query={useInfiniteQuery(credentialsQuery(kind, user))} empty={words.empty}>
      {({ id, name, scope, created_at, used_at, ...credential }) => {
        const title = (kind === "session" ? describeBrowser(name) : name) || s.unnamed;
        return (
          <Row
            key={id}
            title={
              <>
                {title}
                {id === own && <Badge color="green">{s.thisOne}</Badge>}
                {kind === "token" && (
                  <Badge color={scope === "read" ? "gray" : "yellow"}>{s.scopes[scope]}</Badge>
                )}
              </>
            }
            detail={
              <>
                {!user && `${credential.user} · `}
                {s.made} <Time at={created_at} /> ·{" "}
                {used_at ? (
                  <>
                    {s.used} <Age at={used_at} />
                  </>
                ) : (
                  s.neverUsed
                )}
              </>
            }
          >
            {id !== own && (
              <CommandButton
                {...minorButton}
                color="red"
                label={words.revoke}
                confirm={{ question: `${words.revoke}: ${title}?`, consequence: words.revokeHint }}
                command={() => revoke(id)}
              />
            )}
          </Row>
        );
      }}
    </Listed>
  );
}
