import { Alert } from "@mantine/core";
import NavigatedViewer from "bpmn-js/lib/NavigatedViewer";
import { useEffect } from "react";
import { useStudioText } from "../text/studio";
import { DIAGRAM_OPTIONS, type Services, type Shape } from "./diagram";
import { Frame } from "./Frame";
import { useMarks, type Mark } from "./marks";
import { useDiagram } from "./useDiagram";

// The wheel goes on scrolling the page around it.
const makeViewer = (container: HTMLElement) =>
  new NavigatedViewer<Services>({ ...DIAGRAM_OPTIONS, container, zoomScroll: { enabled: false } });

interface Props {
  label: string;
  xml: string;
  marks?: Mark[];
  /** The element to open on, if the whole is too large to read. */
  focus?: string;
  onClick?: (element: string) => void;
}

/** A diagram that cannot be changed. It fills its parent. */
export function Viewer({ label, xml, marks = [], focus, onClick }: Props) {
  const s = useStudioText().canvas;
  const { ref, diagram, failure } = useDiagram(makeViewer, xml, focus);
  useMarks(diagram, marks, xml);

  useEffect(() => {
    const clicked = ({ element }: { element: Shape }) => onClick?.(element.id);
    diagram?.on("element.click", clicked);
    return () => diagram?.off("element.click", clicked);
  }, [diagram, onClick]);

  if (failure)
    return (
      <Alert color="red" title={s.undrawable}>
        {failure}
      </Alert>
    );
  return <Frame ref={ref} label={label} diagram={diagram} />;
}
