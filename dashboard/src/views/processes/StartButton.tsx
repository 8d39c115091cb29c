import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useLocation } from "wouter";
import { startInstance } from "../../api/processes";
import { JsonDialog } from "../../components/JsonDialog";
import { paths } from "../../paths";
import { useStudioText } from "../../text/studio";

export function StartButton({ process, version }: { process: string; version: number }) {
  const s = useStudioText().editor;
  const [opened, { open, close }] = useDisclosure();
  const [, navigate] = useLocation();
  return (
    <>
      <Button size="xs" variant="default" onClick={open}>
        {s.start}
      </Button>
      {opened && (
        <JsonDialog
          title={s.start}
          hint={s.startHint(version)}
          label={s.variables}
          submitLabel={s.start}
          known={{}}
          onSubmit={async (variables) =>
            navigate(paths.instance((await startInstance(process, variables)).id))
          }
          onClose={close}
        />
      )}
    </>
  );
}
