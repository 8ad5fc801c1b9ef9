/** Maps a service's rows, dropping those that `read` throws on. If none is readable, the reply itself is not. */
export function rowsOf<Row, T>(list: readonly Row[], read: (row: Row) => T): { rows: T[]; unreadable: number } {
  const rows: T[] = [];
  let fault: unknown;
  for (const row of list) {
    try {
      rows.push(read(row));
    } catch (error) {
      fault ??= error;
    }
  }
  if (rows.length === 0 && list.length > 0) throw new Error("No row was readable.", { cause: fault });
  return { rows, unreadable: list.length - rows.length };
}
