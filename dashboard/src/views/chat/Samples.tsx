import { Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { importBookings } from "../../api/commands";
import { postSample, samplesQuery, type Sample } from "../../api/samples";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Icon } from "../../components/Icon";
import { useNotify } from "../../components/useNotify";
import { useText } from "../../text/language";

interface Props {
  sender: string;
  onSent: () => void;
}

/** The demo's albums, sent the same way as any other. */
export function Samples(props: Props) {
  const t = useText();
  const { data: samples, error } = useQuery(samplesQuery);
  if (!samples) return <ErrorAlert error={error} />;
  return (
    <Group gap={6}>
      <Text size="xs" c="dimmed" w={{ base: "100%", sm: "auto" }}>
        {t.samples.title}
      </Text>
      {samples.map((sample) => (
        <SampleButtons key={sample.name} sample={sample} {...props} />
      ))}
    </Group>
  );
}

function SampleButtons({ sample, sender, onSent }: Props & { sample: Sample }) {
  const t = useText();
  const notify = useNotify();
  const post = useMutation({
    mutationFn: () => postSample(sample, sender),
    onSuccess: onSent,
    onError: notify.failed,
  });
  const importMissing = useMutation({
    mutationFn: (csv: string) => importBookings(new Blob([csv])),
    onSuccess: () => notify.done(t.samples.imported),
    onError: notify.failed,
  });
  const missing = sample.missing_booking;

  return (
    <>
      <Button
        size="xs"
        px={8}
        variant="light"
        loading={post.isPending}
        onClick={() => post.mutate()}
      >
        {t.samples.names[sample.name] ?? sample.name}
      </Button>
      {missing !== null && (
        <Button
          size="xs"
          px={8}
          variant="default"
          leftSection={<Icon name="upload" size={14} />}
          loading={importMissing.isPending}
          onClick={() => importMissing.mutate(missing)}
        >
          {t.samples.importMissing}
        </Button>
      )}
    </>
  );
}
