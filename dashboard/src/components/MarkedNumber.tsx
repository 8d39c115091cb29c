import { differences } from "../numbers/differences";
import classes from "./MarkedNumber.module.css";

/** A number with the characters marked in which it differs from another. */
export function MarkedNumber({ value, against }: { value: string; against: string }) {
  return (
    <span className={classes.number}>
      {differences(value, against || value).map(({ text, differs }, i) =>
        differs ? <mark key={i}>{text || "·"}</mark> : text,
      )}
    </span>
  );
}
