import { Anchor, type AnchorProps } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";

export function TextLink(
  props: AnchorProps & { href: string; children: ReactNode; "aria-label"?: string },
) {
  return <Anchor component={Link} inherit fw={600} {...props} />;
}
