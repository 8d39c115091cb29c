import type { Region } from "../../api/types";

interface Size {
  width: number;
  height: number;
}

/**
 * The pixels to show for a region. The margin is wide enough for a character that the reader
 * missed at either end, which is most often the check digit.
 */
export function zoomWindow(region: Region, photo: Size): Region {
  const width = region.width * photo.width;
  const height = region.height * photo.height;
  const margin = Math.max(width, height, 40) * 0.2;
  return {
    x: region.x * photo.width - margin,
    y: region.y * photo.height - margin,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
}
