import { Alert } from "@mantine/core";
import { useMemo } from "react";
import { deploy, type Finding } from "../../api/processes";
import { changesBetween } from "../../canvas/elements";
import { ActionDialog } from "../../components/ActionDialog";
import { useNotify } from "../../components/useNotify";
import { useStudioText } from "../../text/studio";
import { Changes } from "./Comparison";

interface Props {
  xml: string;
  /** The latest version's file, if there is one. */
  deployed?: string;
  findings: Finding[];
  onDeployed: () => void;
  onClose: () => void;
}

/** Shows what will change before it does. */
export function DeployDialog({ xml, deployed, findings, onDeployed, onClose }: Props) {
  const s = useStudioText().editor;
  const notify = useNotify();
  const changes = useMemo(() => deployed && changesBetween(deployed, xml), [deployed, xml]);
  const error = findings.find(({ severity }) => severity === "error");

  async function submit() {
    const { processes } = await deploy(xml);
    notify.done(s.deployed(processes[0]?.version ?? 0));
    onDeployed();
  }

  return (
    <ActionDialog
      title={s.deploy}
      hint={s.deployHint}
      submitLabel={s.deploy}
      disabled={!!error}
      onSubmit={submit}
      onClose={onClose}
    >
      {error && (
        <Alert color="red" title={s.cannotRun}>
          {error.message}
        </Alert>
      )}
      {!error && findings.length > 0 && <Alert color="yellow">{s.warnings(findings.length)}</Alert>}
      {changes && <Changes changes={changes} />}
    </ActionDialog>
  );
}
