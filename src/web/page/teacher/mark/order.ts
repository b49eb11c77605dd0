// Sorting and searching the table.

import type { ResultRow } from "../../protocol";

export interface Order {
  by: "student" | "mark" | "attention";
  isReversed: boolean;
}

const names = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

const COMPARISONS: Record<Order["by"], (one: ResultRow, other: ResultRow) => number> = {
  student: (one, other) => names.compare(one.student, other.student),
  mark: (one, other) => (one.score ?? -1) - (other.score ?? -1),
  attention: (one, other) => Number(other.needs_attention) - Number(one.needs_attention),
};

/** Without letter case and accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function arranged(
  rows: ResultRow[],
  { by, isReversed }: Order,
  search: string,
): ResultRow[] {
  const words = plain(search).split(/\s+/);
  const fits = ({ student, status, mark, notes }: ResultRow): boolean => {
    const text = plain([student, status, mark, ...notes].join(" "));
    return words.every((word) => text.includes(word));
  };
  return rows
    .filter(fits)
    .sort((one, other) => COMPARISONS[by](one, other) * (isReversed ? -1 : 1));
}
