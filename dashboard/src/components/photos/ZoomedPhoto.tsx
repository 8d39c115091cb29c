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
  /** The value that was read there, or the name of a whole photo. */
  title: string;
}

/** The part of a photo where a value was read, or else all of it. Pressing it enlarges the photo. */
export function ZoomedPhoto({ hash, region, title }: Props) {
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
        mod={{ tall: !region || height > width }}
        aria-label={region ? t.photo.zoomed(title) : t.photo.open(title)}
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
        title={title}
        region={region ?? undefined}
      />
    </>
  );
}

export function NoPhoto({ children }: { children: string }) {
  return <div className={classes.missing}>{children}</div>;
}
