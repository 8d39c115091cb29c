import { Paper } from "@mantine/core";
import type { Key, ReactNode } from "react";
import classes from "./DataTable.module.css";

export interface Column<T> {
  heading: string;
  cell: (row: T) => ReactNode;
  /** Figures stand to the right, in digits of one width. */
  figure?: boolean;
  total?: ReactNode;
}

interface Props<T> {
  label: string;
  /** The first names its row, and stays in view. */
  columns: Column<T>[];
  rows: T[];
  keyOf: (row: T) => Key;
}

export function DataTable<T>({ label, columns, rows, keyOf }: Props<T>) {
  const line = (content: (column: Column<T>) => ReactNode) =>
    columns.map((column, i) =>
      i === 0 ? (
        <th key={i} scope="row">
          {content(column)}
        </th>
      ) : (
        <td key={i} data-figure={column.figure}>
          {content(column)}
        </td>
      ),
    );
  return (
    <TableFrame label={label}>
      <thead>
        <tr>
          {columns.map(({ heading, figure }, i) => (
            <th key={i} scope="col" data-figure={figure}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>{line(({ cell }) => cell(row))}</tr>
        ))}
      </tbody>
      {rows.length > 1 && columns.some(({ total }) => total !== undefined) && (
        <tfoot>
          <tr>{line(({ total }) => total)}</tr>
        </tfoot>
      )}
    </TableFrame>
  );
}

/** A table that scrolls by itself, also by keyboard. As a `sheet` it is ruled, under a fixed heading. */
export function TableFrame(props: { label: string; sheet?: boolean; children: ReactNode }) {
  const { label, sheet, children } = props;
  return (
    <Paper className={classes.frame} mod={{ sheet }} role="group" aria-label={label} tabIndex={0}>
      <table>{children}</table>
    </Paper>
  );
}
