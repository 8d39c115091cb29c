import { Alert, Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, hasStatus } from "../../api/client";
import { ErrorAlert } from "../../components/ErrorAlert";
import { useFrameText } from "../../text/frame";
import { enter, Entrance } from "./Entrance";
import { NewPassword } from "./NewPassword";

/** Where an invitation leads. Its code is in the fragment, so a chat's link preview never sees it. */
export function WelcomeView() {
  const f = useFrameText().welcome;
  const [password, setPassword] = useState("");
  const accept = useMutation({
    mutationFn: () =>
      api.POST("/api/v1/session/invitation", { body: { code: location.hash.slice(1), password } }),
    onSuccess: async () => {
      const { data } = await api.GET("/api/v1/session");
      // The login page offers it from now on.
      localStorage.setItem("tenant", JSON.stringify(data?.tenant ?? ""));
      await enter("/");
    },
  });
  return (
    <Entrance title={f.title} onSubmit={accept.mutate}>
      <Text size="sm">{f.hint}</Text>
      <NewPassword value={password} onChange={setPassword} />
      {hasStatus(accept.error, 404) ? (
        <Alert color="red">{f.used}</Alert>
      ) : (
        <ErrorAlert error={accept.error} />
      )}
      <Button type="submit" loading={accept.isPending}>
        {f.submit}
      </Button>
    </Entrance>
  );
}
