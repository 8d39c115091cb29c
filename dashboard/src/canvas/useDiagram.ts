import { useEffect, useRef, useState } from "react";
import { fit, withDrawing, type Diagram } from "./diagram";

interface Opened<D> {
  diagram?: D;
  /** What bpmn-js could not read, and would leave out of a saved file. */
  unread?: string[];
  failure?: string;
}

/** Draws a file in the element that gets `ref`. `make` must not change from render to render. */
export function useDiagram<D extends Diagram>(
  make: (container: HTMLElement) => D,
  xml: string,
  focus?: string,
) {
  const ref = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<Opened<D>>({});
  // Only where it opens: the view does not chase a token.
  const firstFocus = useRef(focus);

  useEffect(() => {
    if (!ref.current) return;
    const diagram = make(ref.current);
    let wanted = true;
    const opening = withDrawing(xml)
      .then((drawn) => diagram.importXML(drawn))
      .then(
        ({ warnings }) => {
          if (!wanted) return;
          fit(diagram, firstFocus.current);
          const unread = (warnings as unknown as Error[]).map(({ message }) => message);
          setOpened({ diagram, unread });
        },
        (error: unknown) => wanted && setOpened({ failure: (error as Error).message }),
      );
    return () => {
      wanted = false;
      setOpened({});
      diagram.detach();
      // Later, when no import is under way and the other effects have taken their marks off.
      void opening.then(() => setTimeout(() => diagram.destroy()));
    };
  }, [make, xml]);

  return { ref, ...opened };
}
