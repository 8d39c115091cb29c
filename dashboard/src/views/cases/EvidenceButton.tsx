import { Button, type ButtonProps } from "@mantine/core";
import { evidenceUrl } from "../../api/desk";
import { Icon } from "../../components/Icon";
import { useDownload } from "../../components/useDownload";
import { useText } from "../../text/language";

/** Downloads the evidence of a case, or of one of its moves. */
export function EvidenceButton(props: ButtonProps & { caseId: number; moveId?: number }) {
  const { caseId, moveId, ...button } = props;
  const t = useText();
  const { download, pending } = useDownload();
  return (
    <Button
      variant="default"
      {...button}
      title={t.evidence.downloadHint}
      loading={pending}
      leftSection={<Icon name="download" size={16} />}
      onClick={() => download(evidenceUrl(caseId, moveId))}
    >
      {t.evidence.title}
    </Button>
  );
}
