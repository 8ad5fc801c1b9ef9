import { describeWithPostgres } from "../../../test/support/postgres.ts";
import { openPostgres, openPostgresOrders, rotatePostgresKey } from "./postgres.ts";
import { closedAfterTest } from "./testing/folder.ts";
import { closing, MIGRATIONS, upkeepContract } from "./testing/upkeep-contract.ts";

describeWithPostgres("in PostgreSQL", (postgres) =>
  upkeepContract(async () => {
    const place = { url: await postgres.newDatabase(), schema: "perron_test" };
    return {
      open: async (key) => closedAfterTest(await openPostgresOrders(place, key)),
      rotate: (from, to) => rotatePostgresKey(place, { from, to }),
      tables: async (migrations = MIGRATIONS) => closing(await openPostgres(place, migrations)),
    };
  }),
);
