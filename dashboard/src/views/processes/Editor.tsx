import { ActionIcon, Alert, Badge, Button, Group, Tabs, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useCallback, useEffect, useRef, useState } from "react";
import type { Finding } from "../../api/processes";
import { Frame } from "../../canvas/Frame";
import { useMarks, type Mark } from "../../canvas/marks";
import { useDiagram } from "../../canvas/useDiagram";
import { ConfirmButton } from "../../components/ConfirmButton";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Icon } from "../../components/Icon";
import { useParam } from "../../components/useParam";
import { useStudioText } from "../../text/studio";
import { DeployDialog } from "./DeployDialog";
import { DryRunPanel } from "./DryRunPanel";
import classes from "./editor.module.css";
import { FindingsPanel } from "./FindingsPanel";
import { makeModeler, type Modeler } from "./modeler";
import { PropertiesPanel } from "./PropertiesPanel";
import { StartButton } from "./StartButton";
import { useModel } from "./useModel";
import { VersionsPanel } from "./VersionsPanel";

interface Props {
  process: string;
  title: string;
  /** What the canvas opens with. */
  opened: string;
  latest?: { version: number; xml: string };
  hasDraft: boolean;
  notice?: string;
  onEdit: (xml: string) => void;
  onRestore: (xml: string) => void;
  onDiscard: () => void;
  onDeployed: () => void;
}

export function Editor(props: Props) {
  const { editor: s, canvas, tools } = useStudioText();
  // Through a ref, since making the modeler anew for another language would lose the drawing.
  const words = useRef(tools);
  useEffect(() => {
    words.current = tools;
  });
  const make = useCallback(
    (container: HTMLElement) =>
      makeModeler(container, (english) => words.current[english] ?? english),
    [],
  );
  const { ref, diagram, unread = [], failure } = useDiagram(make, props.opened);
  return (
    <div className={classes.editor}>
      {diagram ? (
        <Controls {...props} modeler={diagram} unread={unread} />
      ) : (
        <header className={classes.bar}>
          <Title order={1}>{props.title}</Title>
          {failure && props.hasDraft && <Discard onDiscard={props.onDiscard} />}
        </header>
      )}
      <div className={classes.notice}>
        {props.notice && (
          <Alert color="yellow" radius={0} p="xs">
            {props.notice}
          </Alert>
        )}
        {failure && (
          <Alert color="red" radius={0} title={canvas.undrawable}>
            {failure}
          </Alert>
        )}
      </div>
      <div className={classes.canvas}>
        <Frame ref={ref} label={s.canvas} diagram={diagram} />
      </div>
    </div>
  );
}

const TABS = ["properties", "findings", "dryRun", "versions"] as const;

function Controls({ modeler, unread, ...props }: Props & { modeler: Modeler; unread: string[] }) {
  const { process, title, latest, hasDraft } = props;
  const { editor: s, canvas, processes } = useStudioText();
  const { xml, shape, findings, check } = useModel(modeler, unread, props.onEdit);
  const [asked, setTab] = useParam("tab");
  const tab = TABS.find((one) => one === asked) ?? "properties";
  const [scenario, setScenario] = useState('{\n  "variables": {}\n}');
  const [deploying, deployment] = useDisclosure();
  const commands = modeler.get("commandStack");
  const hasError = findings.some(({ severity }) => severity === "error");
  return (
    <>
      <header className={classes.bar}>
        <Title order={1} fz="h2" miw={0}>
          {title}
        </Title>
        {latest && <Badge color="gray">{canvas.version(latest.version)}</Badge>}
        {hasDraft && <Badge color="yellow">{processes.draft}</Badge>}
        <Group gap={6} ml="auto">
          <ActionIcon.Group>
            <ActionIcon
              variant="default"
              size={30}
              aria-label={s.undo}
              disabled={!commands.canUndo()}
              onClick={() => commands.undo()}
            >
              <Icon name="undo" size={16} />
            </ActionIcon>
            <ActionIcon
              variant="default"
              size={30}
              aria-label={s.redo}
              disabled={!commands.canRedo()}
              onClick={() => commands.redo()}
            >
              <Icon name="redo" size={16} />
            </ActionIcon>
            <ActionIcon
              variant="default"
              size={30}
              aria-label={s.download}
              onClick={() => download(`${process}.bpmn`, xml)}
            >
              <Icon name="download" size={16} />
            </ActionIcon>
          </ActionIcon.Group>
          {hasDraft && <Discard onDiscard={props.onDiscard} />}
          {latest && !hasDraft && <StartButton process={process} version={latest.version} />}
          <Button size="xs" disabled={!hasDraft} onClick={deployment.open}>
            {s.deploy}
          </Button>
        </Group>
      </header>
      <Tabs
        className={classes.panel}
        keepMounted={false}
        value={tab}
        onChange={(value) => setTab(value ?? "")}
      >
        <Tabs.List grow>
          {TABS.map((one) => (
            <Tabs.Tab key={one} value={one}>
              {s.tabs[one]}{" "}
              {one === "findings" && findings.length > 0 && (
                <Badge component="span" size="sm" px={5} color={hasError ? "red" : "yellow"}>
                  {findings.length}
                </Badge>
              )}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="properties">
          <PropertiesPanel modeler={modeler} shape={shape} findings={findings} />
        </Tabs.Panel>
        <Tabs.Panel value="findings">
          {check.error ? (
            <ErrorAlert error={check.error} />
          ) : (
            check.data && <FindingsPanel modeler={modeler} findings={findings} />
          )}
        </Tabs.Panel>
        <Tabs.Panel value="dryRun">
          <DryRunPanel
            modeler={modeler}
            shape={shape}
            scenario={scenario}
            onScenario={setScenario}
          />
        </Tabs.Panel>
        <Tabs.Panel value="versions">
          <VersionsPanel process={process} xml={xml} onRestore={props.onRestore} />
        </Tabs.Panel>
      </Tabs>
      {tab !== "dryRun" && <FindingMarks modeler={modeler} findings={findings} xml={xml} />}
      {deploying && (
        <DeployDialog
          xml={xml}
          deployed={latest?.xml}
          findings={findings}
          onDeployed={props.onDeployed}
          onClose={deployment.close}
        />
      )}
    </>
  );
}

function FindingMarks({
  modeler,
  findings,
  xml,
}: {
  modeler: Modeler;
  findings: Finding[];
  xml: string;
}) {
  const marks = new Map<string, Mark>();
  // Errors come first, and so give the tone.
  for (const { element, severity, message } of findings) {
    const { tone, badge } = marks.get(element) ?? { tone: severity };
    marks.set(element, {
      element,
      tone,
      badge: { text: "!", title: badge ? `${badge.title}\n${message}` : message },
    });
  }
  useMarks(modeler, [...marks.values()], xml);
  return null;
}

function Discard({ onDiscard }: Pick<Props, "onDiscard">) {
  const s = useStudioText().editor;
  return (
    <ConfirmButton
      label={s.discard}
      question={`${s.discard}?`}
      consequence={s.discardHint}
      loading={false}
      button={{ size: "xs" }}
      onConfirm={onDiscard}
    />
  );
}

function download(name: string, xml: string) {
  const href = URL.createObjectURL(new Blob([xml], { type: "application/xml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
