import { ActionIcon } from "@mantine/core";
import { useRef, type PointerEvent, type Ref } from "react";
import { Icon } from "../components/Icon";
import { useStudioText } from "../text/studio";
import { fit, type Diagram } from "./diagram";

interface Props {
  label: string;
  diagram?: Diagram;
  /** Gets the element that bpmn-js draws in. */
  ref: Ref<HTMLDivElement>;
}

/** A drawing with its zoom buttons. Fingers move and pinch it, which bpmn-js leaves to its host. */
export function Frame({ label, diagram, ref }: Props) {
  const s = useStudioText().canvas;
  const fingers = useRef(new Map<number, { x: number; y: number }>()).current;
  const canvas = diagram?.get("canvas");

  function zoomBy(factor: number) {
    if (!canvas) return;
    const { outer, scale } = canvas.viewbox();
    canvas.zoom(Math.min(3, Math.max(0.1, scale * factor)), {
      x: outer.width / 2,
      y: outer.height / 2,
    });
  }

  function track({ pointerType, pointerId, clientX: x, clientY: y }: PointerEvent) {
    if (pointerType !== "touch") return;
    const last = fingers.get(pointerId);
    const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
    fingers.set(pointerId, { x, y });
    if (!last) return;
    if (other)
      zoomBy(
        Math.hypot(x - other.x, y - other.y) /
          (Math.hypot(last.x - other.x, last.y - other.y) || 1),
      );
    else canvas?.scroll({ dx: x - last.x, dy: y - last.y });
  }

  const lift = ({ pointerId }: PointerEvent) => fingers.delete(pointerId);

  return (
    <div role="group" aria-label={label} className="diagram">
      <div
        ref={ref}
        className="diagram-drawing"
        onPointerDown={track}
        onPointerMove={track}
        onPointerUp={lift}
        onPointerCancel={lift}
      />
      <ActionIcon.Group className="diagram-tools">
        <ActionIcon variant="default" aria-label={s.zoomOut} onClick={() => zoomBy(0.8)}>
          <Icon name="minus" size={16} />
        </ActionIcon>
        <ActionIcon variant="default" aria-label={s.fit} onClick={() => diagram && fit(diagram)}>
          <Icon name="fit" size={16} />
        </ActionIcon>
        <ActionIcon variant="default" aria-label={s.zoomIn} onClick={() => zoomBy(1.25)}>
          <Icon name="add" size={16} />
        </ActionIcon>
      </ActionIcon.Group>
    </div>
  );
}
