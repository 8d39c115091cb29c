import { useState, type ClipboardEvent, type DragEvent, type ReactNode } from "react";
import { useText } from "../../text/language";
import classes from "./chat.module.css";

/** Takes files that are dropped or pasted anywhere inside it. */
export function DropZone({
  onFiles,
  children,
}: {
  onFiles: (files: File[]) => void;
  children: ReactNode;
}) {
  const t = useText();
  const [hovering, setHovering] = useState(false);

  function hover(event: DragEvent) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setHovering(true);
  }

  function leave(event: DragEvent) {
    if (!event.currentTarget.contains(event.relatedTarget as Node | null)) setHovering(false);
  }

  function drop(event: DragEvent) {
    setHovering(false);
    take(event, event.dataTransfer);
  }

  function paste(event: ClipboardEvent) {
    // Excel copies a cell as its text and as a picture of it. The text is what is meant.
    const { types } = event.clipboardData;
    if (!(types.includes("text/plain") && types.includes("text/html")))
      take(event, event.clipboardData);
  }

  function take(event: DragEvent | ClipboardEvent, { files }: DataTransfer) {
    if (files.length === 0) return;
    event.preventDefault();
    onFiles([...files]);
  }

  return (
    <div
      className={classes.dropZone}
      onDragOver={hover}
      onDragLeave={leave}
      onDrop={drop}
      onPaste={paste}
    >
      {children}
      {hovering && <div className={classes.dropHint}>{t.chat.drop}</div>}
    </div>
  );
}
