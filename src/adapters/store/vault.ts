import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";
import type { Kysely } from "kysely";
import { hiddenFault } from "../../model/worded-error.ts";
import { type DataKeys, unusable } from "./data-key.ts";
import { fromNewerRelease } from "./migrate.ts";
import type { OrderTables } from "./order-tables.ts";

/*
 * A sealed value, in AES-256-GCM:   format (1) │ key id (1) │ nonce (12) │ ciphertext │ tag (16)
 *
 * The data key seals only the database's own random secrets, in `keys`, and those seal the rest. Each change of the data
 * key adds a secret, and the newest is written with. The first also makes the ids, which therefore never change.
 * A new format has to add a secret too: in any other row, an unknown format cannot be told from damage.
 */
const FORMAT = 1;
const DATA_KEY_ID = 0;
const FIRST_SECRET = 1;
const MOST_SECRETS = 255;
const NONCE_START = 2;
const NONCE_END = 14;
const TAG_LENGTH = 16;

export interface Vault {
  /** Random, no secret, and the same in every backup and under every data key. */
  identity: string;
  /** The data key that opened it. */
  dataKey: string;
  /** Lets a row be found by a text that the database does not hold. */
  idOf(kind: "order" | "claim" | "memory", text: string): string;
  /** The value opens only for the same `place`, so it cannot be moved to another row or column. */
  seal(text: string, place: string): Uint8Array;
  /** Undefined if it is damaged, or was sealed for another place. */
  open(sealed: Uint8Array, place: string): string | undefined;
  /** Fails if the data key has been changed since this was opened, or the database emptied or swapped. */
  requireCurrent(): Promise<void>;
}

/** The first to open a database gives it its secret. Any other data key is refused from then on. */
export async function openVault(db: Kysely<OrderTables>, dataKeys: DataKeys): Promise<Vault> {
  // Only if need be, as the database may be read-only.
  if (!(await db.selectFrom("keys").select("id").executeTakeFirst())) {
    await db
      .insertInto("keys")
      .values(wrapped(typeof dataKeys === "string" ? dataKeys : dataKeys[0], FIRST_SECRET, randomBytes(32)))
      .onConflict((conflict) => conflict.column("id").doNothing())
      .execute();
  }
  const rows = await keyRows(db);
  const { dataKey, secrets } = unwrapped(rows, dataKeys) ?? anotherKey();

  const sealing = secrets.map((secret) => derive(secret, "seal"));
  const hashing = derive(secrets[0] as Buffer, "hash");
  return {
    identity: derive(secrets[0] as Buffer, "identity").toString("hex", 0, 16),
    dataKey,
    idOf: (kind, text) => createHmac("sha256", hashing).update(`${kind} ${text}`).digest("base64url"),
    seal: (text, place) => seal(sealing.at(-1) as Buffer, sealing.length, Buffer.from(text), place),
    open: (sealed, place) => open(sealing[(sealed[1] ?? 0) - FIRST_SECRET], sealed, place)?.toString(),
    async requireCurrent() {
      const latest = await keyRows(db);
      if (latest.length > rows.length) {
        throw unusable("The key of the orders was changed. The operator has to restart Perron with the new key.");
      }
      if (!latest[0] || !rows[0] || Buffer.compare(latest[0].secret, rows[0].secret) !== 0) throw replacedInUse();
    },
  };
}

/** Puts the secrets under a new data key, and adds one. False if they are under that key already. */
export function changeKey(db: Kysely<OrderTables>, from: DataKeys, to: string): Promise<boolean> {
  return db.transaction().execute(async (transaction) => {
    // A write that changes nothing makes two rotations take turns.
    await transaction.updateTable("keys").set({ id: FIRST_SECRET }).where("id", "=", FIRST_SECRET).execute();
    const rows = await keyRows(transaction);
    if (unwrapped(rows, to)) return false;
    const { secrets } = unwrapped(rows, from) ?? anotherKey();
    if (secrets.length === MOST_SECRETS)
      throw unusable(`The key cannot be changed more than ${MOST_SECRETS - 1} times.`);
    await transaction
      .insertInto("keys")
      .values([...secrets, randomBytes(32)].map((secret, index) => wrapped(to, FIRST_SECRET + index, secret)))
      .onConflict((conflict) => conflict.column("id").doUpdateSet(({ ref }) => ({ secret: ref("excluded.secret") })))
      .execute();
    return true;
  });
}

const wrapped = (dataKey: string, id: number, secret: Buffer) => ({
  id,
  secret: seal(derive(dataKey, "wrap"), DATA_KEY_ID, secret, `keys ${id}`),
});

/** Oldest first. */
const keyRows = (db: Kysely<OrderTables>) => db.selectFrom("keys").selectAll().orderBy("id").execute();

/** Undefined if the secrets are under none of these keys. */
function unwrapped(rows: OrderTables["keys"][], dataKeys: DataKeys) {
  if (rows.some(({ secret }) => (secret[0] ?? 0) > FORMAT)) throw fromNewerRelease();
  for (const dataKey of [dataKeys].flat()) {
    const secrets = rows.map(({ id, secret }) => open(derive(dataKey, "wrap"), secret, `keys ${id}`));
    if (secrets.every((secret) => secret !== undefined)) return { dataKey, secrets };
  }
  return undefined;
}

function anotherKey(): never {
  throw hiddenFault(
    "The server's key does not open what it has stored.",
    "The orders were encrypted with another key. Set PERRON_DATA_KEY to that key, which after `perron orders rotate-key` is the new one. If it was in a file, restore data.key beside the database.",
  );
}

export const replacedInUse = () =>
  unusable(
    "The server's database was emptied, removed or replaced while in use. The operator has to run `perron doctor`, and then restart Perron.",
  );

export const derive = (secret: string | Buffer, purpose: string): Buffer =>
  Buffer.from(hkdfSync("sha256", secret, "", `perron ${purpose}`, 32));

export function seal(key: Buffer, keyId: number, plain: Buffer, place: string): Buffer {
  const header = Buffer.from([FORMAT, keyId]);
  const nonce = randomBytes(NONCE_END - NONCE_START);
  const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.concat([header, Buffer.from(place)]));
  return Buffer.concat([header, nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

export function open(key: Buffer | undefined, sealed: Uint8Array, place: string): Buffer | undefined {
  if (!key) return undefined;
  try {
    const nonce = sealed.subarray(NONCE_START, NONCE_END);
    const decipher = createDecipheriv("aes-256-gcm", key, nonce, { authTagLength: TAG_LENGTH })
      .setAAD(Buffer.concat([sealed.subarray(0, NONCE_START), Buffer.from(place)]))
      .setAuthTag(sealed.subarray(-TAG_LENGTH));
    return Buffer.concat([decipher.update(sealed.subarray(NONCE_END, -TAG_LENGTH)), decipher.final()]);
  } catch {
    return undefined;
  }
}
