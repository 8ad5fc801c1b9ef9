import { DATA_KEY, describeWithPostgres } from "../../../test/support/postgres.ts";
import { openPostgresLedger, openPostgresOrders } from "./postgres.ts";
import { closedAfterTest } from "./testing/folder.ts";
import { ledgerContract, ordersContract } from "./testing/store-contract.ts";

describeWithPostgres("in PostgreSQL", (postgres) => {
  const place = async () => ({ url: await postgres.newDatabase(), schema: "perron_test" });
  ordersContract(async () => closedAfterTest(await openPostgresOrders(await place(), DATA_KEY)));
  ledgerContract(async () => closedAfterTest(await openPostgresLedger(await place())));
});
