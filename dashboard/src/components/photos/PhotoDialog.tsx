import { Stack } from "@mantine/core";
import { photoUrl } from "../../api/files";
import type { Region } from "../../api/types";
import { Dialog } from "../Dialog";
import { OriginalLink } from "./OriginalLink";
import classes from "./photos.module.css";

interface Props {
  opened: boolean;
  onClose: () => void;
  hash: string;
  title: string;
  region?: Region;
}

const percent = (fraction: number) => `${fraction * 100}%`;

/** The whole photo, with a region outlined if one is given. */
export function PhotoDialog({ hash, region, ...dialog }: Props) {
  return (
    <Dialog size="auto" {...dialog}>
      <Stack gap="xs" align="center">
        <div className={classes.whole}>
          <img src={photoUrl(hash, "full")} alt={dialog.title} />
          {region && (
            <div
              className={classes.outline}
              style={{
                left: percent(region.x),
                top: percent(region.y),
                width: percent(region.width),
                height: percent(region.height),
              }}
            />
          )}
        </div>
        <OriginalLink hash={hash} />
      </Stack>
    </Dialog>
  );
}
