import { Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { useState, type SyntheticEvent } from "react";
import type { ImportedTab } from "../../api/desk";
import { choicesOf } from "../../components/form/draft";
import { Section } from "../../components/Section";
import { useDeskText } from "../../text/desk";
import classes from "./bookings.module.css";
import { keyOf, keyOfColumn, type Corrections } from "./corrections";

const COUNTED_TYPES = ["20DC", "40DC", "40HC", "45HC", "20RF", "40RF"];

type Correct = (key: string, name: string) => void;

function useColumnChoices() {
  const d = useDeskText().import;
  return [
    ...choicesOf(d.columnNames),
    ...COUNTED_TYPES.map((value) => ({ value, label: d.counts(value) })),
  ];
}

interface Props {
  tabs: ImportedTab[];
  corrections: Corrections;
  onCorrect: Correct;
}

export function ColumnMapping({ tabs, corrections, onCorrect }: Props) {
  const d = useDeskText().import;
  const choices = useColumnChoices();
  // The server names a column of counts, but takes only a type for one.
  const counted = { value: "count", label: d.count, disabled: true };

  return tabs.map((tab, i) => (
    <Section key={i} title={tab.name ? d.columnsOf(tab.name) : d.columns}>
      {tab.skipped && (
        <Text size="sm" c="dimmed">
          {d.skipped(tab.name)} {tab.skipped}
        </Text>
      )}
      <div className={classes.columns}>
        {tab.columns.map((column) => {
          const key = keyOfColumn(tab, column);
          const readAs = column.read_as ?? "ignore";
          const value = readAs === "count" ? (corrections[key] ?? readAs) : readAs;
          return (
            <NativeSelect
              key={column.letter}
              size="xs"
              mod={{ unused: value === "ignore" }}
              label={`${column.letter} · ${column.heading}`}
              data={value === "count" ? [counted, ...choices] : choices}
              value={value}
              onChange={({ target }) => onCorrect(key, target.value)}
            />
          );
        })}
      </div>
    </Section>
  ));
}

/** For a file that is refused, whose columns the server therefore does not list. */
export function NameColumn({ onCorrect }: { onCorrect: Correct }) {
  const d = useDeskText().import;
  const [column, setColumn] = useState("");
  const [name, setName] = useState("booking");

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    onCorrect(keyOf(column), name);
    setColumn("");
  }

  return (
    <Section title={d.nameColumn}>
      <Group component="form" align="end" gap="xs" onSubmit={submit}>
        <TextInput
          label={d.column}
          value={column}
          onChange={({ target }) => setColumn(target.value)}
        />
        <NativeSelect
          label={d.readAs}
          data={useColumnChoices()}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="submit" variant="default" disabled={keyOf(column) === ""}>
          {d.apply}
        </Button>
      </Group>
    </Section>
  );
}
