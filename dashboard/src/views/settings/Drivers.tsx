import { useQuery } from "@tanstack/react-query";
import { usersQuery } from "../../api/access";
import { linkSender } from "../../api/commands";
import { driversQuery } from "../../api/queries";
import { putDriver, removeDriver, sendersQuery, latestMessagesQuery } from "../../api/settings";
import type { Sender, SenderLink } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import type { Field } from "../../components/form/draft";
import { FormButton } from "../../components/form/FormDialog";
import { Listed } from "../../components/Listed";
import { Loaded } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { Row, Rows, Section } from "../../components/Section";
import { describeSender } from "../../text/describe";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";

export function Drivers() {
  const t = useText();
  const { drivers: s, edit } = useSettingsText();
  const fields = (isNew: boolean): Field[] => [
    { name: "name", label: s.name, required: true, fixed: !isNew },
    { name: "plate", label: s.plate },
  ];
  return (
    <>
      <Section
        title={s.title}
        action={<FormButton title={s.add} fields={fields(true)} onSubmit={putDriver} />}
      >
        <Listed query={useQuery(driversQuery)} empty={s.empty}>
          {(driver) => (
            <Row key={driver.name} title={driver.name} detail={driver.plate}>
              <FormButton
                title={driver.name}
                label={edit}
                button={minorButton}
                fields={fields(false)}
                known={driver}
                onSubmit={putDriver}
              />
              <CommandButton
                {...minorButton}
                color="red"
                label={t.common.remove}
                confirm={{
                  question: `${t.common.remove} ${driver.name}?`,
                  consequence: s.removeHint,
                }}
                command={() => removeDriver(driver.name)}
              />
            </Row>
          )}
        </Listed>
      </Section>
      <Loaded query={useQuery(sendersQuery)}>{(links) => <Senders links={links} />}</Loaded>
    </>
  );
}

type Person = Pick<SenderLink, "driver" | "user">;

const keyOf = ({ channel, sender }: Pick<Sender, "channel" | "sender">) => `${channel} ${sender}`;

function Senders({ links }: { links: Sender[] }) {
  const t = useText();
  const { drivers: s, edit } = useSettingsText();
  const { data: messages = [] } = useQuery(latestMessagesQuery);
  const { data: users = [] } = useQuery(usersQuery);
  const seen = new Map(messages.map((message) => [keyOf(message), message]));
  const linked = new Set(links.map(keyOf));
  const strangers = [...seen]
    .filter(([key]) => !linked.has(key))
    .map(([value, message]) => ({ value, label: `${describeSender(message)} · ${message.group}` }));
  const person: Field[] = [
    { name: "driver", label: t.common.driver, suggest: "driver" },
    {
      name: "user",
      label: s.user,
      hint: s.userHint,
      choices: users.map(({ name }) => ({ value: name, label: name })),
    },
  ];

  async function link({ key, ...who }: Person & { key: string }) {
    const message = seen.get(key);
    if (message) await linkSender({ channel: message.channel, sender: message.sender, ...who });
  }

  return (
    <Section
      title={s.senders}
      hint={s.sendersHint}
      action={
        <FormButton
          title={s.link}
          fields={[
            {
              name: "key",
              label: s.sender,
              hint: s.senderHint,
              choices: strangers,
              required: true,
            },
            ...person,
          ]}
          onSubmit={link}
        />
      }
    >
      <Rows>
        {links.map((one) => {
          const { channel, sender, driver, user } = one;
          const name = describeSender(seen.get(keyOf(one)) ?? one);
          return (
            <Row
              key={keyOf(one)}
              title={name}
              detail={[
                channel,
                driver && `${t.common.driver}: ${driver}`,
                user && `${s.user}: ${user}`,
              ]
                .filter(Boolean)
                .join(" · ")}
            >
              <FormButton<Person>
                title={name}
                label={edit}
                button={minorButton}
                fields={person}
                known={one}
                onSubmit={(who) => linkSender({ channel, sender, ...who })}
              />
              <CommandButton
                {...minorButton}
                color="red"
                label={s.unlink}
                command={() => linkSender({ channel, sender })}
              />
            </Row>
          );
        })}
      </Rows>
    </Section>
  );
}
