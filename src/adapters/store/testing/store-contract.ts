import { expect, test } from "vitest";
import { sampleOrder, UNFILED } from "./sample-order.ts";

async function listed(orders, flaggedOnly) {
  const found = [];
  for await (const order of orders.list({ flaggedOnly })) found.push(order);
  return found;
}

export function ordersContract(open) {
  test("gives back a copy of what was stored, and nothing for another reference", async () => {
    const [orders, order] = [await open(), sampleOrder()];
    await orders.insert(order, UNFILED);
    order.tickets.pop();
    (await orders.get(order.reference)).order.history.pop();
    expect((await orders.get(order.reference)).order).toEqual(sampleOrder());
    expect(await orders.get("PN-OTHER")).toBeUndefined();
  });

  test("never inserts over an order", async () => {
    const orders = await open();
    await orders.insert(sampleOrder(), UNFILED);
    await expect(orders.insert(sampleOrder({ tries: 9 }), UNFILED)).rejects.toThrow();
    expect(await listed(orders, false)).toEqual([sampleOrder()]);
  });

  test("stores an order with all of its claims, or nothing", async () => {
    const orders = await open();
    const insert = (reference, ...bids) => orders.insert(sampleOrder({ reference }), UNFILED, bids);
    const won = await Promise.all(["A", "B"].map((name) => insert(name, { claim: name }, { claim: "key" })));
    expect(won.toSorted()).toEqual([false, true]);
    const [winner, loser] = won[0] ? "AB" : "BA";
    expect(await insert("C", { claim: "key", replacing: loser })).toBe(false);
    await expect(insert(winner, { claim: loser })).rejects.toThrow();
    expect(await Promise.all([winner, "key", loser].map(orders.holder))).toEqual([winner, winner, undefined]);
    expect(await listed(orders, false)).toMatchObject([{ reference: winner }]);

    expect(await insert("C", { claim: "key", replacing: winner })).toBe(true);
    expect(await orders.holder("key")).toBe("C");
  });

  test("lets one of two writers of a version win", async () => {
    const [orders, order] = [await open(), sampleOrder()];
    expect(await orders.replace(order, 1, UNFILED)).toBe(false);
    await orders.insert(order, UNFILED);
    const { version } = await orders.get(order.reference);
    const won = await Promise.all(
      [0, 1].map((tries) => orders.replace({ ...order, tries }, version, { wake: tries, flagged: false })),
    );
    expect(won.toSorted()).toEqual([false, true]);
    const stored = await orders.get(order.reference);
    expect(stored.order.tries).toBe(won.indexOf(true));
    expect(await orders.replace(order, stored.version, UNFILED)).toBe(true);
  });

  test("wakes what is due, longest waiting first", async () => {
    const orders = await open();
    const now = Date.UTC(2027, 1, 1);
    for (const [reference, wake] of Object.entries({ A: now, B: 0, C: now + 1, D: undefined, E: now - 0.5 })) {
      await orders.insert(sampleOrder({ reference }), { wake, flagged: false });
    }
    expect(await orders.waking(now, 9)).toEqual(["B", "E", "A"]);
    expect(await orders.waking(now, 1)).toEqual(["B"]);
    const { order, version } = await orders.get("B");
    await orders.replace(order, version, UNFILED);
    expect(await orders.waking(now, 9)).toEqual(["E", "A"]);
  });

  test("lists each order once, newest first, also when many are of one moment", async () => {
    const orders = await open();
    for (let index = 0; index < 120; index++) {
      const order = sampleOrder({ reference: `PN-${index}`, created: index % 7 });
      await orders.insert(order, { wake: undefined, flagged: index % 2 === 0 });
    }
    const all = await listed(orders, false);
    const times = all.map(({ created }) => created);
    expect(times).toEqual(times.toSorted().reverse());
    expect([all.length, new Set(all.map(({ reference }) => reference)).size]).toEqual([120, 120]);
    expect(await listed(orders, true)).toEqual(all.filter(({ reference }) => reference.slice(3) % 2 === 0));
  });

  test("gives a claim to the first, and passes it on only from its holder", async () => {
    const orders = await open();
    expect(await orders.holder("offer")).toBeUndefined();
    const holders = await Promise.all([orders.claim("offer", "A"), orders.claim("offer", "B")]);
    expect(holders[1]).toBe(holders[0]);
    expect(await orders.claim("offer", "C", "nobody")).toBe(holders[0]);
    expect(await orders.claim("offer", "C", holders[0])).toBe("C");
    expect(await orders.holder("offer")).toBe("C");
    expect(await orders.claim("free", "D", "C")).toBe("D");
  });
}

export function ledgerContract(open) {
  test("applies changes one after another", async () => {
    const ledger = await open();
    expect(await ledger.read("n")).toBeUndefined();
    const counts = await Promise.all([1, 2, 3].map(() => ledger.update("n", (n = 0) => n + 1)));
    expect(counts.toSorted()).toEqual([1, 2, 3]);
    expect(await ledger.read("n")).toBe(3);
  });

  test("keeps an entry when its change throws, and drops it for undefined", async () => {
    const ledger = await open();
    await ledger.update("a", () => ({ n: 1 }));
    const failing = (entry) => {
      entry.n = 2;
      throw new Error("no");
    };
    await expect(ledger.update("a", failing)).rejects.toThrow("no");
    expect(await ledger.read("a")).toEqual({ n: 1 });
    await ledger.update("a", () => undefined);
    expect(await ledger.entries("")).toEqual([]);
  });

  test("takes a prefix literally", async () => {
    const ledger = await open();
    for (const key of ["a_2", "a_1", "ab1", "A_3"]) await ledger.update(key, () => key);
    expect(await ledger.entries("a_")).toEqual(["a_1", "a_2"]);
  });
}
