import { Link } from "wouter";
import classes from "./LinkTabs.module.css";
import { reveal } from "./reveal";

interface Props {
  label: string;
  tabs: { href: string; label: string; current: boolean }[];
}

/** The parts of a view, each with a URL of its own. */
export function LinkTabs({ label, tabs }: Props) {
  return (
    <nav aria-label={label} className={classes.tabs}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          ref={tab.current ? reveal : undefined}
          href={tab.href}
          aria-current={tab.current}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
