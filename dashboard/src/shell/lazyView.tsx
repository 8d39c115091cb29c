import { Box, Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { lazy, useEffect, type ComponentType } from "react";
import { api, bodyOf } from "../api/client";
import { ErrorAlert } from "../components/ErrorAlert";
import { useText } from "../text/language";

/** A module's component, which is downloaded when it is first shown. */
export function lazyView<Name extends string, Module extends Record<Name, ComponentType<never>>>(
  name: Name,
  load: () => Promise<Module>,
) {
  const component = lazy<ComponentType>(() =>
    load().then(
      (module) => ({ default: module[name] as ComponentType }),
      () => ({ default: NotDownloaded }),
    ),
  );
  return component as unknown as Module[Name];
}

/** A browser remembers a failed import until the page is loaded anew. */
function NotDownloaded() {
  const t = useText();
  const health = useQuery({
    queryKey: ["health"],
    gcTime: 0,
    queryFn: () => bodyOf(api.GET("/healthz")),
  });
  const isBack = health.isSuccess && health.errorUpdateCount > 0;
  useEffect(() => {
    if (isBack) location.reload();
  }, [isBack]);
  return (
    <Box p="md" maw={560} mx="auto">
      <ErrorAlert error={new Error()}>
        <Button mt="xs" size="xs" variant="default" onClick={() => location.reload()}>
          {t.common.retry}
        </Button>
      </ErrorAlert>
    </Box>
  );
}
