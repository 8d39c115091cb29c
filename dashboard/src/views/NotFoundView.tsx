import { Empty } from "../components/Empty";
import { TextLink } from "../components/TextLink";
import { useViewTitle } from "../components/useViewTitle";
import { paths } from "../paths";
import { useText } from "../text/language";

export function NotFoundView() {
  const t = useText();
  useViewTitle(t.notFound.title);
  return (
    <Empty icon="question" title={t.notFound.title}>
      <TextLink href={paths.today}>{t.notFound.back}</TextLink>
    </Empty>
  );
}
