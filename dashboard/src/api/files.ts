import { queryOptions } from "@tanstack/react-query";

export const SHEET_URL = "/api/v1/sheet.csv";

const SIDES = { thumbnail: 320, full: 2048 };

export const photoUrl = (hash: string, size: keyof typeof SIDES) =>
  `/api/v1/photos/${hash}?side=${SIDES[size]}`;

export const originalUrl = (hash: string) => `/api/v1/photos/${hash}/original`;

/** Loads a photo at full size, for its dimensions or ahead of its use. */
export const photoQuery = (hash: string) =>
  queryOptions({
    queryKey: ["photo", hash],
    meta: { live: false },
    staleTime: Infinity,
    queryFn: async () => {
      const image = new Image();
      image.src = photoUrl(hash, "full");
      await image.decode();
      return { width: image.naturalWidth, height: image.naturalHeight };
    },
  });
