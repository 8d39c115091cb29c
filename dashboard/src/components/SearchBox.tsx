import { Kbd, TextInput, type TextInputProps } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useRef } from "react";
import { useText } from "../text/language";
import { Icon } from "./Icon";
import { hasKeyboard } from "./keyboard";
import { useParam } from "./useParam";

/** The search for cases, whose text is the URL's `q`. The slash key leads to it. */
export function SearchBox(props: TextInputProps) {
  const t = useText();
  const [search, setSearch] = useParam("q");
  const input = useRef<HTMLInputElement>(null);
  useHotkeys([["/", () => input.current?.select()]]);
  return (
    <TextInput
      {...props}
      ref={input}
      type="search"
      autoComplete="off"
      autoCorrect="off"
      spellCheck={false}
      maxLength={200}
      aria-label={t.cases.search}
      aria-keyshortcuts="/"
      placeholder={t.cases.search}
      leftSection={<Icon name="search" size={16} />}
      rightSection={
        search === "" &&
        hasKeyboard() && (
          <Kbd size="xs" aria-hidden>
            /
          </Kbd>
        )
      }
      value={search}
      onChange={({ target }) => setSearch(target.value)}
    />
  );
}
