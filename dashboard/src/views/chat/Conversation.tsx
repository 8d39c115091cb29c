import { useLocalStorage } from "@mantine/hooks";
import { useRef } from "react";
import { SAMPLE_GROUP } from "../../api/samples";
import type { Group, Session } from "../../api/types";
import classes from "./chat.module.css";
import { Composer } from "./Composer";
import { DropZone } from "./DropZone";
import { Messages } from "./Messages";
import { Samples } from "./Samples";
import { useDraft } from "./useDraft";

export function Conversation({ session, group }: { session: Session; group: Group }) {
  const history = useRef<HTMLDivElement>(null);
  const showNewest = () => history.current?.scrollTo({ top: 0 });
  const draft = useDraft(group.name, showNewest);
  const [sender, setSender] = useLocalStorage({
    key: "sender",
    defaultValue: session.user,
    getInitialValueInEffect: false,
  });

  return (
    <DropZone onFiles={draft.addPhotos}>
      <Messages ref={history} group={group} />
      <div className={classes.footer}>
        {session.demo && group.name === SAMPLE_GROUP && (
          <Samples sender={sender.trim() || session.user} onSent={showNewest} />
        )}
        <Composer draft={draft} sender={sender} onSenderChange={setSender} />
      </div>
    </DropZone>
  );
}
