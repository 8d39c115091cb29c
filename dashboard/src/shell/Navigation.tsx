import { useState } from "react";
import { Link, useLocation } from "wouter";
import { Icon } from "../components/Icon";
import { useFrameText } from "../text/frame";
import { useText } from "../text/language";
import type { EntryGroup } from "./entries";
import classes from "./Shell.module.css";

/** A sidebar. On a phone it is a row of tabs, which "More" unfolds into the whole list. */
export function Navigation({ groups }: { groups: EntryGroup[] }) {
  const t = useText();
  const f = useFrameText();
  const [path] = useLocation();
  const [unfolded, setUnfolded] = useState(false);
  const folded = groups.flatMap(({ entries }) => entries).filter(({ tab }) => !tab);
  const isCurrent = (href: string) => `${path}/`.startsWith(`${href}/`);
  return (
    <nav
      aria-label={t.shell.navigation}
      className={classes.navigation}
      data-unfolded={unfolded || undefined}
    >
      {groups.map(({ label, entries }, i) => (
        <div key={i} className={classes.group}>
          {label && <div className={classes.groupLabel}>{label}</div>}
          {entries.map(({ href, icon, label, count, tab }) => (
            <Link
              key={href}
              href={href}
              aria-current={isCurrent(href) && "page"}
              data-tab={tab}
              className={classes.entry}
              onClick={() => setUnfolded(false)}
            >
              <Icon name={icon} />
              {label}
              {count && <span className={classes.count}>{count}</span>}
            </Link>
          ))}
        </div>
      ))}
      <button
        type="button"
        className={`${classes.entry} ${classes.more}`}
        aria-expanded={unfolded}
        data-current={folded.some(({ href }) => isCurrent(href)) || undefined}
        onClick={() => setUnfolded(!unfolded)}
      >
        <Icon name={unfolded ? "close" : "menu"} />
        {unfolded ? t.common.close : f.more}
        {!unfolded && folded.some(({ count }) => count) && <span className={classes.dot} />}
      </button>
    </nav>
  );
}
