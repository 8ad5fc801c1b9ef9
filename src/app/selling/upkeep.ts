import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { dataKeys } from "../../adapters/store/data-key.ts";
import type { Rotation } from "../../adapters/store/rotation.ts";
import type { OrderStore } from "../../adapters/store/sql-orders.ts";
import { takeOutOfUse } from "../../adapters/store/sqlite.ts";
import { holdsOpenOrders, openOrders } from "../../adapters/store/sqlite-orders.ts";
import { offerClaim } from "../../booking/checkout/opening.ts";
import { afterOrdersMovedIn } from "../../booking/direct/admission.ts";
import { filingOf } from "../../booking/orders/records.ts";
import { DAY } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { rotateMemory } from "../memory.ts";
import type { Settings } from "../settings.ts";
import { requireSeller } from "./admin.ts";
import { type Databases, databasesOf, inSqlite, orderFiles } from "./databases.ts";
import { hasContent, requireSame } from "./known-stores.ts";

const refusal = (message: string) => new WordedError("INVALID_INPUT", message);

/** Each part is absent if there is none of it. `keyFile` is where the new key was put, if the old one was not in the setting. */
export interface RotatedKeys {
  orders?: Rotation & { keyFile?: string };
  memory?: { keyFile?: string };
}

/** For `perron orders rotate-key`, which also serves where nothing is sold. */
export async function rotateDataKey(settings: Settings): Promise<RotatedKeys> {
  const { newDataKey, gateway } = settings.booking;
  const databases = gateway && databasesOf(settings);
  if (!newDataKey) {
    throw refusal(
      "There is no new key. Make one with `openssl rand -base64 32`, keep it safe, and set PERRON_NEW_DATA_KEY.",
    );
  }
  const orders = (await databases?.exist()) ? await databases?.rotateKey(newDataKey) : undefined;
  const memory = await rotateMemory(settings, newDataKey);
  if (orders || memory) return { orders, memory };
  requireSeller(settings);
  throw refusal(`${databases?.name} does not exist. Give the server's settings.`);
}

/**
 * For `perron orders start-anew`: the shop goes on with the store that its settings name, as that now is. No order is
 * deleted. Gives the name of that store.
 */
export async function startAnew(settings: Settings): Promise<string> {
  requireSeller(settings);
  const { database, moved, moving } = orderFiles(settings);
  const databases = databasesOf(settings);
  const isLeftBehind = settings.databaseUrl && hasContent(database) && holdsOpenOrders(database);
  const unmoved = existsSync(moving) && existsSync(moved) ? moved : isLeftBehind && database;
  if (unmoved) {
    throw refusal(
      `${unmoved} is still there. Run "perron orders move", or else take it out of the data folder and run this again.`,
    );
  }
  const known = await databases.known();
  await Promise.all([known.forget("sqlite"), known.forget("postgres"), rm(moving, { force: true })]);
  // An empty file would be taken for a database whose key is missing.
  if (!hasContent(database)) await rm(database, { force: true });
  await (await databases.orders()).close();
  return databases.name;
}

export interface MovedOrders {
  orders: number;
  /** Orders that could not be read, and stay in the file. */
  damaged: number;
  /** The SQLite file under its new name, which nothing opens. */
  keptAs: string;
}

/**
 * For `perron orders move`. The file is renamed before any order is copied, so that no order is ever worked on in two
 * places. What the database has already is left alone, so a move that was cut short can be run again.
 */
export async function moveOrders(settings: Settings): Promise<MovedOrders> {
  requireSeller(settings);
  const { database, ledger, moved, moving } = orderFiles(settings);
  if (!settings.databaseUrl) throw refusal("There is nowhere to move the orders to. Set PERRON_DATABASE_URL.");
  const isResumed = existsSync(moving) && existsSync(moved);
  if (!isResumed && !hasContent(database))
    throw refusal(`There are no orders to move: ${database} is missing or empty.`);
  if (!isResumed && existsSync(moved)) throw refusal(`${moved} is left from an earlier move. Rename or delete it.`);

  const shared = databasesOf(settings);
  const known = await shared.known();
  const target = await shared.orders({ isMoving: true });
  try {
    if (!isResumed) await setAside(settings);
    const source = await openMoved(settings);
    try {
      requireSame(moved, known.identityOf("sqlite"), await source.identity());
      if (existsSync(ledger)) await copyLedger(inSqlite(settings), shared);
      const counts = await copyOrders(source, target, settings.booking.retentionDays * DAY);
      await afterOrdersMovedIn(target);
      await known.forget("sqlite");
      await rm(moving);
      return { ...counts, keptAs: moved };
    } finally {
      await source.close();
    }
  } finally {
    await target.close();
  }
}

async function setAside(settings: Settings): Promise<void> {
  const { database, moved, moving } = orderFiles(settings);
  await writeFile(moving, "", { flush: true });
  try {
    takeOutOfUse(database, moved);
  } catch (error) {
    await rm(moving);
    throw error;
  }
}

/** The setting is the shared database's key. The file's may be the same, or else lie beside it. */
async function openMoved(settings: Settings): Promise<OrderStore> {
  const { folder, moved } = orderFiles(settings);
  const key = await dataKeys({ dataDir: folder, setting: settings.booking.dataKey, databasePath: moved });
  return openOrders({ path: moved, key });
}

async function copyOrders(source: OrderStore, target: OrderStore, retentionMs: number) {
  const counts = { orders: 0, damaged: 0 };
  const onDamaged = (damaged: number) => Object.assign(counts, { damaged });
  for await (const order of source.list({ flaggedOnly: false, onDamaged })) {
    if (!(await target.get(order.reference))) await target.insert(order, filingOf(order, retentionMs));
    // Claims are stored by a hash under each database's own secret, so only those that an order names can follow it.
    const claim = offerClaim(order.offerId);
    if ((await source.holder(claim)) === order.reference) await target.claim(claim, order.reference);
    counts.orders++;
  }
  return counts;
}

async function copyLedger(from: Databases, to: Databases): Promise<void> {
  const [source, target] = [await from.ledger(), await to.ledger()];
  try {
    for (const key of await source.keys()) {
      const entry = await source.read(key);
      await target.update(key, (existing) => existing ?? entry);
    }
  } finally {
    await Promise.all([source.close(), target.close()]);
  }
}
