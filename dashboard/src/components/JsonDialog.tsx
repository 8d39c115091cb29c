import { useState, type ComponentProps } from "react";
import { ActionDialog } from "./ActionDialog";
import { JsonEditor, parseObject } from "./JsonEditor";

interface Props extends Omit<ComponentProps<typeof ActionDialog>, "onSubmit"> {
  label: string;
  known: object;
  onSubmit: (value: Record<string, unknown>) => Promise<unknown>;
}

/** Edits an object that has no fixed shape. Its children stand above the editor. */
export function JsonDialog({ label, known, onSubmit, children, ...dialog }: Props) {
  const [text, setText] = useState(() => JSON.stringify(known, null, 2));
  const [rows] = useState(Math.min(Math.max(text.split("\n").length, 6), 18));
  return (
    <ActionDialog size="lg" {...dialog} onSubmit={async () => onSubmit(parseObject(text))}>
      {children}
      <JsonEditor label={label} rows={rows} value={text} onChange={setText} />
    </ActionDialog>
  );
}
