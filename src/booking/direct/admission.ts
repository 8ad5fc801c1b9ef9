import { PerronError } from "../../model/errors.ts";
import type { Money } from "../../model/money.ts";
import { answersTo, type DirectRefusal, type Order } from "../../model/order.ts";
import { DAY } from "../../model/time.ts";
import type { OrderPorts } from "../orders/ports.ts";
import { needsOperator } from "../orders/transitions.ts";
import { sharesPassengerAndTrain, type Travel, travelGroups } from "./same-travel.ts";

/*
 * What may be billed to the contract: nobody twice on one train, and no more than the cap in any 24 hours.
 *
 * Admitted orders are listed in registers, each of which is one claim, and so is sealed and changes only by
 * compare-and-swap. An order is judged by a register's entries and added in that one swap, so of two at once the second
 * meets the first. Nothing is taken out when an order fails: whoever finds it in the way looks how it stands.
 */

/** An order, or what one would be. */
export type Applicant = Travel & Pick<Order, "subject" | "price" | "direct">;

type Ports = Pick<OrderPorts, "orders" | "clock" | "dailyCaps">;

interface Entry {
  reference: string;
  at: number;
  total: Money;
}

/** The entries that are to stay, unless the applicant may not join them. */
type Judge = (entries: Entry[], applicant: Applicant, ports: Ports) => Promise<Entry[] | DirectRefusal>;

/** The number is the format of their entries. */
const SPENDING = "direct 1 spending";
const travelRegister = (group: string) => `direct 1 travel ${group}`;
const CAUGHT_UP = "direct 1 caught up";

/** No seller sells further ahead. */
const BOOKING_HORIZON = 366 * DAY;

/** Always in the same order, so that two orders which meet in several registers cannot each keep the other out. */
const registersOf = (applicant: Applicant): [name: string, judge: Judge][] => [
  ...travelGroups(applicant).map((group): [string, Judge] => [travelRegister(group), unlessBooked]),
  [SPENDING, withinCap],
];

/** Lets a direct order go to its seller, or says why not. Safe to repeat, by any number of workers. */
export async function admit(order: Order, ports: Ports): Promise<DirectRefusal | undefined> {
  await catchUp(ports);
  const entry = { reference: order.reference, at: ports.clock(), total: order.price.total };
  for (const [name, judge] of registersOf(order)) {
    const refusal = await enter(name, entry, (entries) => judge(entries, order, ports), ports);
    if (refusal) return refusal;
  }
  return undefined;
}

export interface Prospect {
  /** The bookings that have one of its passengers on one of its trains. */
  twins: string[];
  refusal?: DirectRefusal;
}

/** What `admit` would say now, so that nobody is asked to agree to a booking that is then refused. */
export async function prospectOf(applicant: Applicant, ports: Ports): Promise<Prospect> {
  await catchUp(ports);
  const read = async (name: string) => entriesIn(await ports.orders.holder(name));
  const travelling = await Promise.all(travelGroups(applicant).map(travelRegister).map(read));
  const twins = await twinsAmong(travelling.flat(), applicant, ports);
  const verdict = refusalOver(twins, applicant) ?? (await withinCap(await read(SPENDING), applicant, ports));
  return { twins: twins.map(({ reference }) => reference), refusal: Array.isArray(verdict) ? undefined : verdict };
}

const entriesIn = (text = "[]"): Entry[] => JSON.parse(text);

async function enter(
  name: string,
  entry: Entry,
  judge: (entries: Entry[]) => ReturnType<Judge>,
  { orders }: Ports,
): Promise<DirectRefusal | undefined> {
  for (let text = await orders.holder(name); ; ) {
    const entries = entriesIn(text);
    if (entries.some(({ reference }) => reference === entry.reference)) return undefined;
    const verdict = await judge(entries);
    if (!Array.isArray(verdict)) return verdict;
    text = await orders.claim(name, JSON.stringify([...verdict, entry]), text);
  }
}

/** It is billed, or may yet be. */
const stands = (order: Order): boolean => order.ending === undefined || needsOperator(order);

/** A damaged order must not stop all booking, while an outage has to. */
const unlessDamaged = (error: unknown): undefined => {
  if (error instanceof PerronError && error.code === "INTERNAL_ERROR") return undefined;
  throw error;
};

const find = async (reference: string, { orders }: Ports) => (await orders.get(reference).catch(unlessDamaged))?.order;

/** Only the applicant's own: to tell of another caller's booking would give away who travels where. */
async function twinsAmong(entries: Entry[], applicant: Applicant, ports: Ports): Promise<Order[]> {
  const twins: Order[] = [];
  for (const reference of new Set(entries.map(({ reference }) => reference))) {
    const other = await find(reference, ports);
    if (other && stands(other) && answersTo(other, applicant) && sharesPassengerAndTrain(applicant, other))
      twins.push(other);
  }
  return twins;
}

function refusalOver(twins: Order[], { direct, subject }: Applicant): DirectRefusal | undefined {
  if (twins.every(({ reference }) => direct?.besides?.includes(reference))) return undefined;
  // An order with no owner opens to whoever knows its reference, so that is not given away.
  const own = twins.filter((twin) => twin.subject === subject);
  return { code: "already_booked", references: own.map(({ reference }) => reference) };
}

const unlessBooked: Judge = async (entries, applicant, ports) =>
  refusalOver(await twinsAmong(entries, applicant, ports), applicant) ?? entries;

/** A refund makes no room, or booking and refunding in turn could run up fees without end. */
const withinCap: Judge = async (entries, { price: { total } }, ports) => {
  const { dailyCaps, clock } = ports;
  const recent = entries.filter(({ at }) => at > clock() - DAY);
  if (!dailyCaps) return recent;
  const cap = dailyCaps.find(({ currency }) => currency === total.currency);
  if (!cap) return { code: "currency_not_capped", currency: total.currency };
  const fits = (some: Entry[]) =>
    some.reduce((sum, one) => sum + (one.total.currency === cap.currency ? one.total.minor : 0), total.minor) <=
    cap.minor;
  if (fits(recent)) return recent;

  const standing: Entry[] = [];
  for (const entry of recent) {
    const order = await find(entry.reference, ports);
    if (!order || stands(order)) standing.push({ ...entry, total: order?.price.total ?? entry.total });
  }
  return fits(standing) ? standing : { code: "over_daily_cap", cap, total };
};

/** Enters the orders that an earlier release booked, or that were moved from another database. */
async function catchUp(ports: Ports): Promise<void> {
  const state = await ports.orders.holder(CAUGHT_UP);
  if (state === "yes") return;
  await enterEarlier(ports).catch(unlessDamaged);
  await ports.orders.claim(CAUGHT_UP, "yes", state);
}

/** Has the next admission catch up again. The mark is a new one, so that a scan that began earlier does not count. */
export async function afterOrdersMovedIn(orders: Ports["orders"]): Promise<void> {
  const mark = crypto.randomUUID();
  for (let state = await orders.holder(CAUGHT_UP); state !== mark; ) state = await orders.claim(CAUGHT_UP, mark, state);
}

async function enterEarlier(ports: Ports): Promise<void> {
  for await (const order of ports.orders.list({ flaggedOnly: false })) {
    const age = ports.clock() - order.created;
    if (age > BOOKING_HORIZON) return;
    const isPastAdmission = order.state !== "details" && order.state !== "holding";
    if (!order.direct || !isPastAdmission || !stands(order)) continue;
    const entry = { reference: order.reference, at: order.created, total: order.price.total };
    const names = [...travelGroups(order).map(travelRegister), ...(age < DAY ? [SPENDING] : [])];
    for (const name of names) await enter(name, entry, async (entries) => entries, ports);
  }
}
