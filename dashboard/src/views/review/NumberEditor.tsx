import { SimpleGrid, Stack, Text, TextInput, UnstyledButton } from "@mantine/core";
import { useRef, useState } from "react";
import type { Source } from "../../api/types";
import { hasKeyboard } from "../../components/keyboard";
import { MarkedNumber } from "../../components/MarkedNumber";
import { numberInput } from "../../components/numberInput";
import { NoPhoto, ZoomedPhoto } from "../../components/photos/ZoomedPhoto";
import { normalize } from "../../numbers/normalize";
import { describeSource } from "../../text/describe";
import { useText } from "../../text/language";
import { candidatesOf, type Candidate } from "./boxes";
import classes from "./review.module.css";

interface Props {
  label: string;
  required?: boolean;
  value: string;
  sources: Source[];
  note: string;
  tone: "plain" | "good" | "doubtful" | "bad";
  autoFocus: boolean;
  onChange: (value: string) => void;
}

/** One number: where it was read, the field that decides it, and what each source says. */
export function NumberEditor({ value, sources, note, tone, onChange, ...field }: Props) {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const [shown, setShown] = useState(sources.find((source) => source.photo));
  const typed = normalize(value);

  function choose(candidate: Candidate) {
    onChange(candidate.value);
    if (candidate.source.photo) setShown(candidate.source);
    // Back in the field, Enter approves.
    if (hasKeyboard()) input.current?.focus();
  }

  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="md" verticalSpacing={6}>
      {shown?.photo ? (
        <ZoomedPhoto hash={shown.photo} region={shown.region} title={shown.value} />
      ) : (
        <NoPhoto>{t.review.noPhoto}</NoPhoto>
      )}
      <Stack gap={4}>
        <TextInput
          {...field}
          {...numberInput}
          ref={input}
          size="md"
          withAsterisk={false}
          classNames={{ input: classes.number, label: classes.label, description: classes.note }}
          inputWrapperOrder={["label", "input", "description"]}
          description={note}
          descriptionProps={{ "data-tone": tone, "aria-live": "polite" }}
          error={tone === "bad"}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
        {candidatesOf(sources).map((candidate, i) => {
          const origin = candidate.runnerUp
            ? t.sources.runnerUp
            : describeSource(t, candidate.source);
          return (
            <UnstyledButton
              key={i}
              className={classes.candidate}
              aria-label={t.review.useCandidate(candidate.value, origin)}
              onClick={() => choose(candidate)}
            >
              <MarkedNumber value={candidate.value} against={typed} />
              <Text span size="xs" c="dimmed" ml="auto" ta="right">
                {origin}
              </Text>
            </UnstyledButton>
          );
        })}
      </Stack>
    </SimpleGrid>
  );
}
