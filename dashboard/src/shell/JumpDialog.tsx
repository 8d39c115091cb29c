import { Text, TextInput } from "@mantine/core";
import { useId, useState, type KeyboardEvent } from "react";
import { useLocation } from "wouter";
import { Dialog } from "../components/Dialog";
import { Icon } from "../components/Icon";
import { fold } from "../text/fold";
import { useFrameText } from "../text/frame";
import type { Entry } from "./entries";
import classes from "./Shell.module.css";

/** Opens a view by a few letters of its name. */
export function JumpDialog({ entries, onClose }: { entries: Entry[]; onClose: () => void }) {
  const f = useFrameText().jump;
  const [, navigate] = useLocation();
  const id = useId();
  const [typed, setTyped] = useState("");
  const [place, setPlace] = useState(0);
  const found = entries.filter(({ label }) => fold(label).includes(fold(typed)));

  function open(entry?: Entry) {
    if (!entry) return;
    navigate(entry.href);
    onClose();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (step === undefined && event.key !== "Enter") return;
    event.preventDefault();
    if (step === undefined) open(found[place]);
    else setPlace((place + step) % Math.max(found.length, 1));
  }

  return (
    <Dialog opened centered={false} onClose={onClose} title={f.title}>
      <TextInput
        data-autofocus
        role="combobox"
        aria-expanded
        aria-label={f.title}
        aria-controls={id}
        aria-activedescendant={found[place] && `${id}${place}`}
        placeholder={f.placeholder}
        leftSection={<Icon name="search" size={16} />}
        mb="xs"
        value={typed}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setTyped(target.value);
          setPlace(0);
        }}
      />
      <div id={id} role="listbox" aria-label={f.title}>
        {found.map((entry, i) => (
          <div
            key={entry.href}
            id={`${id}${i}`}
            role="option"
            aria-selected={i === place}
            className={classes.entry}
            onClick={() => open(entry)}
          >
            <Icon name={entry.icon} />
            {entry.label}
          </div>
        ))}
      </div>
      {found.length === 0 && (
        <Text size="sm" c="dimmed">
          {f.nothing}
        </Text>
      )}
    </Dialog>
  );
}
