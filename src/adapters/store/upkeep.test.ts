import { join } from "node:path";
import { describe } from "vitest";
import { openSqlite } from "./sqlite.ts";
import { openOrders, rotateSqliteKey } from "./sqlite-orders.ts";
import { closedAfterTest, testFolder } from "./testing/folder.ts";
import { closing, MIGRATIONS, upkeepContract } from "./testing/upkeep-contract.ts";

describe("in SQLite", () =>
  upkeepContract(async () => {
    const path = join(testFolder(), "orders.sqlite");
    return {
      open: async (key) => closedAfterTest(await openOrders({ path, key })),
      rotate: (from, to) => rotateSqliteKey(path, { from, to }),
      tables: async (migrations = MIGRATIONS) => closing(await openSqlite(path, migrations)),
    };
  }));
