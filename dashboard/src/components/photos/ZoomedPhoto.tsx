import { Skeleton, UnstyledButton } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { photoQuery, photoUrl } from "../../api/files";
import type { Region } from "../../api/types";
import { useText } from "../../text/language";
import { PhotoDialog } from "./PhotoDialog";
import classes from "./photos.module.css";
import { zoomWindow } from "./zoom";

interface Props {
  hash: string;
  region: Region | null;
  value: string;
}

/** The part of a photo where a value was read. Pressing it opens the whole photo. */
export function ZoomedPhoto({ hash, region, value }: Props) {
  const t = useText();
  const [opened, { open, close }] = useDisclosure();
  const { data: size, isError } = useQuery(photoQuery(hash));

  if (isError) return <NoPhoto>{t.photo.unavailable}</NoPhoto>;
  if (!size) return <Skeleton className={classes.frame} />;

  const { x, y, width, height } = region ? zoomWindow(region, size) : { x: 0, y: 0, ...size };
  return (
    <>
      <UnstyledButton
        className={classes.zoomed}
        mod={{ tall: height > width }}
        aria-label={t.photo.zoomed(value)}
        onClick={open}
      >
        <svg viewBox={`${x} ${y} ${width} ${height}`} aria-hidden>
          <image href={photoUrl(hash, "full")} {...size} />
        </svg>
      </UnstyledButton>
      <PhotoDialog
        opened={opened}
        onClose={close}
        hash={hash}
        title={value}
        region={region ?? undefined}
      />
    </>
  );
}

export function NoPhoto({ children }: { children: string }) {
  return <div className={classes.missing}>{children}</div>;
}
