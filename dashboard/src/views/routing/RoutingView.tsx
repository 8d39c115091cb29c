import { Alert, Badge, Button, Group, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { documentQuery, putDocument } from "../../api/documents";
import { replay, routeQuery, type Routing } from "../../api/processes";
import { useSession } from "../../api/rights";
import { CommandButton } from "../../components/CommandButton";
import { ConfirmButton } from "../../components/ConfirmButton";
import { ErrorAlert } from "../../components/ErrorAlert";
import { choicesOf } from "../../components/form/draft";
import { FormButton } from "../../components/form/FormDialog";
import { JsonEditor, parseObject } from "../../components/JsonEditor";
import { Loaded } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { Page } from "../../components/Page";
import { Row, Rows, Section } from "../../components/Section";
import { Time } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { useFrameText } from "../../text/frame";
import { useText } from "../../text/language";
import { useStudioText } from "../../text/studio";
import { draftsOf } from "../processes/drafts";
import { withRule } from "./addRule";

/** Those that a rule may give: see docs/routing.md. */
const INTENTS =
  "new_order order_change order_cancel dispatch cont_seal milestone correction incident document expense billing question";

export function RoutingView() {
  return (
    <Loaded query={useQuery(documentQuery("routing"))}>
      {(deployed) => <Rules {...deployed} />}
    </Loaded>
  );
}

function Rules({ text, version }: { text: string; version: number }) {
  const t = useText();
  const { routing: s, editor, canvas, processes } = useStudioText();
  const title = useFrameText().views.routing;
  const drafts = draftsOf(useSession(), "routing");
  const [draft, setDraft] = useState(() => drafts.read(""));
  const rules = draft?.text ?? text;
  const isChanged = rules !== text;
  const replaying = useMutation({ mutationFn: replay });
  const replayed = replaying.variables === rules ? replaying.data : undefined;

  function edit(changed: string) {
    const kept = { text: changed, base: draft?.base ?? version };
    setDraft(kept);
    drafts.write("", kept);
  }

  function forget() {
    drafts.remove("");
    setDraft(null);
  }

  function addRule({ intent, when }: { intent: string; when: string }) {
    parseObject(rules);
    edit(withRule(rules, intent, when));
  }

  const intents = Object.fromEntries(INTENTS.split(" ").map((one) => [one, t.intents[one] ?? one]));
  const actions = (
    <Group gap="xs">
      <Badge color={isChanged ? "yellow" : "gray"}>
        {isChanged ? processes.draft : canvas.version(version)}
      </Badge>
      {isChanged && (
        <ConfirmButton
          label={editor.discard}
          question={`${editor.discard}?`}
          consequence={s.discardHint}
          loading={false}
          onConfirm={forget}
        />
      )}
      <CommandButton
        variant="filled"
        label={editor.deploy}
        disabled={!isChanged || !replayed}
        done={s.deployed}
        confirm={{ question: `${editor.deploy}?`, consequence: s.deployHint }}
        command={() => putDocument("routing", rules).then(forget)}
      />
    </Group>
  );
  return (
    <Page title={title} hint={s.hint} actions={actions}>
      {isChanged && draft && draft.base < version && <Alert color="yellow">{s.behind}</Alert>}
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Section
          title={s.rules}
          action={
            <FormButton<{ intent: string; when: string }>
              title={s.addRule}
              button={minorButton}
              submitLabel={s.add}
              fields={[
                { name: "when", label: s.ruleWords, hint: s.ruleWordsHint, required: true },
                {
                  name: "intent",
                  label: s.ruleIntent,
                  required: true,
                  choices: choicesOf({ ...intents, none: s.outcomes.none }),
                },
              ]}
              onSubmit={(rule) => Promise.resolve(rule).then(addRule)}
            />
          }
        >
          <JsonEditor
            aria-label={s.rules}
            rows={26}
            wrap="off"
            mah="70dvh"
            value={rules}
            onChange={edit}
          />
        </Section>
        <Stack gap="lg">
          <Sentence rules={rules} />
          <Section title={s.replay} hint={s.replayHint}>
            <Button
              mr="auto"
              variant={replayed ? "default" : "filled"}
              disabled={!isChanged}
              loading={replaying.isPending}
              onClick={() => replaying.mutate(rules)}
            >
              {s.replay}
            </Button>
            <ErrorAlert error={replaying.variables === rules ? replaying.error : null} />
            <Text size="sm" fw={600} role="status">
              {isChanged &&
                (replayed ? s.replayed(replayed.differing, replayed.replayed) : s.replayFirst)}
            </Text>
            <Rows>
              {isChanged &&
                replayed?.differences.map(({ id, text, sender, at, before, after }) => (
                  <Row
                    key={id}
                    title={<TypedText>{text}</TypedText>}
                    detail={
                      <Stack gap={4}>
                        <span>
                          {sender} · <Time at={at} />
                        </span>
                        <Group gap={6}>
                          {s.now} <Outcome routing={before} /> {s.then} <Outcome routing={after} />
                        </Group>
                      </Stack>
                    }
                  />
                ))}
            </Rows>
          </Section>
        </Stack>
      </SimpleGrid>
    </Page>
  );
}

/** It also tells what is wrong with the rules, as they are typed. */
function Sentence({ rules }: { rules: string }) {
  const s = useStudioText().routing;
  const [text, setText] = useState(s.example);
  const [settledRules] = useDebouncedValue(rules, 600);
  const [settledText] = useDebouncedValue(text, 250);
  const { data, error } = useQuery(routeQuery(settledRules, settledText));
  return (
    <Section title={s.sentence}>
      <TextInput
        aria-label={s.sentence}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <ErrorAlert error={error} />
      {data && (
        <Group gap={6}>
          <Outcome routing={data} />
          <Text size="xs" c="dimmed">
            {data.intents.map(({ rule, clause }) => `${rule}: “${clause}”`).join(" · ")}
          </Text>
        </Group>
      )}
    </Section>
  );
}

function Outcome({ routing: { outcome, intents } }: { routing: Routing }) {
  const t = useText();
  const s = useStudioText().routing;
  if (intents.length === 0) return <Badge color="gray">{s.outcomes[outcome]}</Badge>;
  return intents.map(({ intent, detail }, i) => (
    <Badge key={i}>
      {[t.intents[intent] ?? intent, t.details[detail] ?? t.facts[detail] ?? detail]
        .filter(Boolean)
        .join(": ")}
    </Badge>
  ));
}
