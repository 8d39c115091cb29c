import { useDocumentTitle } from "@mantine/hooks";

export function useViewTitle(title: string) {
  useDocumentTitle(`${title} · Quayside`);
}
