import { ApiError } from "../api/client";
import type { Doubt, Move, Source, Task } from "../api/types";
import { formatMoney } from "../numbers/money";
import { sizeTypeName } from "../numbers/sizeType";
import type { Text } from "./en";

export function describeDoubt(t: Text, { code, value, other, message }: Doubt): string {
  // A newer server may raise a doubt that has no sentence here.
  if (!(code in t.doubts)) return message;
  return t.doubts[code](value, other);
}

/** Task types that serve many ends, so that the subject says more. */
const GENERAL_TYPES = ["acknowledge", "confirm_step", "change_order"];

/** A deployed process's task goes by the name that its model gives it. */
export function describeTask(
  t: Text,
  { type, subject, name }: Pick<Task, "type" | "subject" | "name">,
): string {
  const bySubject = GENERAL_TYPES.includes(type) ? t.review.subjects[subject ?? ""] : undefined;
  return bySubject ?? t.review.types[type] ?? (name || type);
}

/** A real channel's sender is an id, and may come with a name. */
export function describeSender({
  sender,
  sender_name = "",
}: {
  sender: string;
  sender_name?: string;
}): string {
  return sender_name || sender;
}

/** Such as "Move 2 · 40HC (45G1)". */
export function describeMove(t: Text, { booked_type }: Move, position: number): string {
  return [t.common.move(position), sizeTypeName(booked_type)].filter(Boolean).join(" · ");
}

const MOMENT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** A fact's value, which the server keeps as text whatever it is. */
export function describeFact(t: Text, name: string, value: string): string {
  if (name === "size_type") return sizeTypeName(value);
  if (name === "freight" && value) return formatMoney(t.locale, Number(value));
  if (MOMENT.test(value)) return describeMoment(t, new Date(value));
  return value === "done" ? t.review.done : value;
}

/** Such as "Photo 71%, unsure". */
export function describeSource(t: Text, { kind, confidence, sure }: Source): string {
  const percent = confidence === null ? "" : ` ${Math.floor(confidence * 100)}%`;
  return t.sources.kinds[kind] + percent + (sure ? "" : `, ${t.sources.unsure}`);
}

/** A heading in the user's language, and the server's own words. */
export function describeError(t: Text, error: Error): { title: string; message: string } {
  if (!(error instanceof ApiError)) {
    return { title: t.errors.unanswered, message: t.errors.unansweredHint };
  }
  const titles: Record<number, string> = { 404: t.errors.notFound, 413: t.errors.tooLarge };
  const title = titles[error.status] ?? (error.status < 500 ? t.errors.refused : t.errors.failed);
  return { title, message: error.message };
}

/** Such as "5 minutes ago" or, for a negative age, "in 3 hours". */
export function describeAge(t: Text, milliseconds: number): string {
  const minutes = Math.trunc(milliseconds / 60_000);
  const hours = Math.trunc(minutes / 60);
  const format = new Intl.RelativeTimeFormat(t.locale);
  if (minutes === 0) return t.common.justNow;
  if (hours === 0) return format.format(-minutes, "minute");
  // What is to come is a deadline, and "in 1 day" could be 47 hours.
  if (hours < 24) return format.format(-hours, "hour");
  return format.format(-Math.floor(hours / 24), "day");
}

/** Day first in both languages, as "20/03/2027". */
export const describeDay = (moment: Date) => moment.toLocaleDateString("en-GB");

/** With the year only if it is not this one. */
export function describeMoment(t: Text, moment: Date): string {
  const isThisYear = moment.getFullYear() === new Date().getFullYear();
  const day = isThisYear ? describeDay(moment).slice(0, 5) : describeDay(moment);
  return t.common.moment(day, moment.toLocaleTimeString(t.locale, { timeStyle: "short" }));
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** In its largest unit, as "1.5 hrs". */
export function describeDuration(t: Text, seconds: number): string {
  const [unit, size] = UNITS.find(([, one]) => seconds >= one) ?? ["second", 1];
  const maximumFractionDigits = seconds / size < 10 ? 1 : 0;
  return (seconds / size).toLocaleString(t.locale, { style: "unit", unit, maximumFractionDigits });
}

export const describeShare = (t: Text, share: number) =>
  share.toLocaleString(t.locale, { style: "percent", maximumFractionDigits: 1 });
