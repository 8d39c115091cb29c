import { Alert, Stack, Text } from "@mantine/core";
import { doubtsOf } from "../../api/client";
import type { Doubt } from "../../api/types";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Icon } from "../../components/Icon";
import { describeDoubt } from "../../text/describe";
import { useText } from "../../text/language";

export function Doubts({
  title,
  color,
  doubts,
}: {
  title: string;
  color: string;
  doubts: Doubt[];
}) {
  const t = useText();
  if (doubts.length === 0) return null;
  return (
    <Alert color={color} p="sm" title={title} icon={<Icon name="alert" />}>
      <Stack gap={4}>
        {doubts.map((doubt, i) => (
          <Text key={i} size="sm">
            {describeDoubt(t, doubt)}
          </Text>
        ))}
      </Stack>
    </Alert>
  );
}

/** Why an answer failed: the validators' doubts, or else the server's words. */
export function Refusal({ error }: { error: Error | null }) {
  const t = useText();
  const doubts = doubtsOf(error);
  return doubts.length > 0 ? (
    <Doubts title={t.review.refused} color="red" doubts={doubts} />
  ) : (
    <ErrorAlert error={error} />
  );
}
