import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { paths } from "../paths";
import { TextLink } from "./TextLink";

/** A booking, container or seal number, in letters that tell O from 0. */
export function Code({ children }: { children: ReactNode }) {
  return (
    <Text span inherit ff="monospace">
      {children}
    </Text>
  );
}

export function CaseLink({ of }: { of: { case_id: number | null; reference: string | null } }) {
  if (of.case_id === null) return null;
  return (
    <TextLink href={paths.case(of.case_id)} ff="monospace">
      {of.reference}
    </TextLink>
  );
}
