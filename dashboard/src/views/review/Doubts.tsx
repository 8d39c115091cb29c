import { Alert, Stack, Text } from "@mantine/core";
import type { Doubt } from "../../api/types";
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
