import { Button } from "@mantine/core";
import { originalUrl } from "../../api/files";
import { useText } from "../../text/language";
import { Icon } from "../Icon";

export function OriginalLink({ hash, name = "" }: { hash: string; name?: string }) {
  const t = useText();
  return (
    <Button
      component="a"
      href={originalUrl(hash)}
      download={name}
      variant="default"
      size="xs"
      leftSection={<Icon name="download" size={16} />}
    >
      {t.photo.original}
    </Button>
  );
}
