import { type Kysely, type Migration, Migrator, sql } from "kysely";
import { PerronError } from "../../model/errors.ts";
import { WordedError } from "../../model/worded-error.ts";

/** Runs the migrations that are still to do, in the order of their names. A released one is never changed. */
export async function migrate<Tables>(
  db: Kysely<Tables>,
  migrations: Record<string, Migration>,
  schema?: string,
): Promise<void> {
  const provider = { getMigrations: async () => migrations };
  const { error } = await new Migrator({ db, provider, migrationTableSchema: schema }).migrateToLatest();
  if (!error) return;
  if (error instanceof PerronError) throw error;
  const done = await sql<{ name: string }>`select name from kysely_migration`.execute(db).catch(() => undefined);
  throw done?.rows.some(({ name }) => !(name in migrations)) ? fromNewerRelease() : error;
}

export const fromNewerRelease = (): PerronError =>
  new WordedError(
    "SERVICE_UNAVAILABLE",
    "The database was written by a newer release of Perron, and was left as it is. Update Perron to use it.",
    { retryable: false },
  );
