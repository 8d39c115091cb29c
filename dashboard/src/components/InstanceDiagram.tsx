import { Suspense } from "react";
import { lazyView } from "../shell/lazyView";
import { Loading } from "./Loaded";

const LiveDiagram = lazyView("LiveDiagram", () => import("../canvas/LiveDiagram"));

/** An instance's tokens on the diagram of the version that it runs. bpmn-js loads on demand. */
export function InstanceDiagram({ instanceId }: { instanceId: number }) {
  return (
    <Suspense fallback={<Loading />}>
      <LiveDiagram key={instanceId} instanceId={instanceId} />
    </Suspense>
  );
}
