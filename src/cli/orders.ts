import { Command, Option } from "commander";
import { databasesOf, orderFiles } from "../app/selling/databases.ts";
import type { OrdersAdmin } from "../booking/admin/admin.ts";
import type { Finding } from "../booking/admin/operator.ts";
import { WordedError } from "../model/worded-error.ts";
import { settingsOf } from "./open-app.ts";

const REFERENCE = "the order's reference, or its start as the logs show it";
const FINDINGS: Finding[] = ["done", "not-done"];

// Every start of the server builds this command, and has no use for its output.
const loadReport = () => import("./orders-report.ts");
const loadUpkeep = () => import("../app/selling/upkeep.ts");

export function ordersCommand(open: (command: Command) => Promise<OrdersAdmin>): Command {
  const orders = new Command("orders").description("see to orders that need a person, and erase a traveller's data");

  orders.hook("preAction", async (_orders, command) => {
    const settings = settingsOf(command);
    if (!settings.booking.gateway || ["move", "start-anew"].includes(command.name())) return;
    const known = await databasesOf(settings).known();
    await known.requireNoneLeftBehind().catch(({ message }: Error) => process.stderr.write(`Warning: ${message}\n`));
  });

  orders
    .command("list")
    .description("show the orders that need a person")
    .option("--all", "show every order")
    .action(async ({ all = false }: { all?: boolean }, command: Command) => {
      const admin = await open(command);
      const { listLines } = await loadReport();
      for await (const line of listLines(admin.list({ flaggedOnly: !all }), all)) print(line);
    });

  orders
    .command("show")
    .description("show an order, and what can be done about it")
    .argument("<reference>", REFERENCE)
    .option("--details", "also show the buyer's personal details")
    .action(async (reference: string, { details = false }: { details?: boolean }, command: Command) => {
      const order = await (await open(command)).find(reference);
      print((await loadReport()).describeOrder(order, details));
    });

  orders
    .command("mail")
    .description("save an order's mail from the outbox as .eml files, which are not encrypted")
    .argument("<reference>", REFERENCE)
    .argument("[folder]", "where to save them", ".")
    .action(async (reference: string, folder: string, _options, command: Command) => {
      const order = await (await open(command)).find(reference);
      const { saveMail } = await import("../app/selling/outbox.ts");
      print((await saveMail(orderFiles(settingsOf(command)).outbox, order, folder)).join("\n"));
    });

  orders
    .command("retry")
    .description("ask the seller or gateway again now, and send mail that is waiting")
    .argument("<reference>", REFERENCE)
    .action(async (reference: string, _options, command: Command) => {
      const order = await (await open(command)).retry(reference);
      print((await loadReport()).describeOutcome(order));
    });

  orders
    .command("resolve")
    .description("tell a stuck order what you found out from the seller or gateway")
    .argument("<reference>", REFERENCE)
    .addOption(new Option("--as <finding>", "orders show says what each means").choices(FINDINGS).makeOptionMandatory())
    .action(async (reference: string, { as: finding }: { as: Finding }, command: Command) => {
      const order = await (await open(command)).resolve(reference, finding);
      print((await loadReport()).describeOutcome(order));
    });

  orders
    .command("erase")
    .description("erase the travellers' details and tickets, for good")
    .argument("[reference]", REFERENCE)
    .option("--email <address>", "from every order of this buyer")
    .action(async (reference: string | undefined, { email }: { email?: string }, command: Command) => {
      const { describeErasure } = await loadReport();
      if (reference !== undefined && email === undefined) {
        return print(describeErasure([await (await open(command)).erase(reference)]));
      }
      if (reference !== undefined || email === undefined) {
        throw new WordedError("INVALID_INPUT", "It is not clear what to erase. Give either a reference or --email.");
      }
      const outcomes = await (await open(command)).eraseBuyer(email);
      print(describeErasure(outcomes));
      if (outcomes.some(({ erased }) => erased === undefined)) process.exitCode = 1;
    });

  orders
    .command("rotate-key")
    .description("encrypt the orders and saved contexts anew, with the key in PERRON_NEW_DATA_KEY")
    .action(async (_options, command: Command) => {
      const rotation = await (await loadUpkeep()).rotateDataKey(settingsOf(command));
      print((await loadReport()).describeRotation(rotation));
      if (rotation.orders?.damaged) process.exitCode = 1;
    });

  orders
    .command("move")
    .description("move the orders from the data folder to the database in PERRON_DATABASE_URL")
    .action(async (_options, command: Command) => {
      const move = await (await loadUpkeep()).moveOrders(settingsOf(command));
      print((await loadReport()).describeMove(move));
      if (move.damaged > 0) process.exitCode = 1;
    });

  orders
    .command("start-anew")
    .description("give up orders that are lost, and sell on with the store as it now is")
    .action(async (_options, command: Command) => {
      const store = await (await loadUpkeep()).startAnew(settingsOf(command));
      print((await loadReport()).describeNewStart(store));
    });

  return orders;
}

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}
