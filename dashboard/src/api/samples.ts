import { queryOptions } from "@tanstack/react-query";
import { accepted } from "./client";
import { randomId, postChat } from "./commands";

/** A drawn album that the demo serves. */
export interface Sample {
  name: string;
  text: string;
  photos: string[];
  /** A booking file that the album waits for. */
  missing_booking: string | null;
}

export const SAMPLE_GROUP = "drivers";

const fetchSampleFile = (name: string) => fetch(`/samples/${name}`).then(accepted);

export const samplesQuery = queryOptions({
  queryKey: ["samples"],
  meta: { live: false },
  staleTime: Infinity,
  queryFn: async () => (await (await fetchSampleFile("samples.json")).json()) as Sample[],
});

export async function postSample(sample: Sample, sender: string) {
  const photos = await Promise.all(
    sample.photos.map(async (name) => {
      const content = await (await fetchSampleFile(name)).blob();
      return new File([content], name, { type: content.type });
    }),
  );
  return postChat(SAMPLE_GROUP, { id: randomId(), sender, text: sample.text, photos });
}
