import { Group, Text, UnstyledButton } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useState } from "react";
import { originalUrl, photoUrl } from "../../api/files";
import type { Photo } from "../../api/types";
import { useText } from "../../text/language";
import { Icon } from "../Icon";
import { PhotoDialog } from "./PhotoDialog";
import classes from "./photos.module.css";

export function Album({ photos }: { photos: Photo[] }) {
  if (photos.length === 0) return null;
  return (
    <Group gap={6}>
      {photos.map((photo, i) => (
        <Thumbnail key={i} photo={photo} />
      ))}
    </Group>
  );
}

function Thumbnail({ photo }: { photo: Photo }) {
  const t = useText();
  const [opened, { open, close }] = useDisclosure();
  // Until a file has been read, only its failing to load shows that it is no photo.
  const [broken, setBroken] = useState(false);

  if (photo.problem !== null || broken) {
    return (
      <a
        className={classes.file}
        href={originalUrl(photo.hash)}
        download={photo.name}
        title={photo.problem ?? t.photo.unavailable}
      >
        <Icon name="alert" />
        <Text span size="xs" lineClamp={2}>
          {photo.name || t.photo.unreadable}
        </Text>
      </a>
    );
  }
  return (
    <>
      <UnstyledButton className={classes.thumbnail} onClick={open}>
        <img
          src={photoUrl(photo.hash, "thumbnail")}
          alt={t.photo.open(photo.name)}
          loading="lazy"
          onError={() => setBroken(true)}
        />
      </UnstyledButton>
      <PhotoDialog opened={opened} onClose={close} hash={photo.hash} title={photo.name} />
    </>
  );
}
