export const MAX_REPLY_BYTES = 200_000;

type Fields = Record<string, unknown> & { notes?: string[] };

const fits = (fields: Fields): boolean => Buffer.byteLength(JSON.stringify(fields)) <= MAX_REPLY_BYTES;

/** Drops whole rows from the end of the list named, until the reply fits. */
export function capped(fields: Fields, list: string | undefined): Fields {
  const rows = list && fields[list];
  if (!Array.isArray(rows) || !list) return fields;
  let reply = fields;
  for (let count = rows.length - 1; count >= 0 && !fits(reply); count--) {
    const note = `Cut to ${count} of ${rows.length} to stay under ${MAX_REPLY_BYTES / 1000} KB. Ask for fewer, or less detail.`;
    // The cursor would lead past the rows that were dropped.
    const { pagingCursor: _cursor, notes = [], ...others } = fields;
    reply = { ...others, [list]: rows.slice(0, count), truncated: true, notes: [...notes, note] };
  }
  return reply;
}
