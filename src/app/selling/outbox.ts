import { resolve } from "node:path";
import { writePrivately } from "../../adapters/store/disk.ts";
import { mailFolder } from "../../adapters/store/mail-folder.ts";
import type { OrderPorts } from "../../booking/orders/ports.ts";
import { change, withMailKey } from "../../booking/orders/records.ts";
import { fingerprintOf } from "../../booking/orders/secrets.ts";
import type { Order } from "../../model/order.ts";
import { WordedError } from "../../model/worded-error.ts";

/** For `perron orders mail`. Gives the paths of the files that it wrote. */
export async function saveMail(outbox: string, order: Order, folder: string): Promise<string[]> {
  const { mailKey } = order.access;
  const mails = mailKey ? await mailFolder(outbox).read(fingerprintOf(order), mailKey) : [];
  if (mails.length === 0) {
    const reason = order.erased ? "The order is erased." : "Mail is kept only by a machine that has no mail server.";
    throw new WordedError("NOT_FOUND", `There is no mail of this order in ${outbox}. ${reason}`);
  }
  for (const { name, message } of mails) await writePrivately(resolve(folder, name), message);
  return mails.map(({ name }) => resolve(folder, name));
}

/** Release 0.1.0 left mail unencrypted, also of orders that another machine has erased. Never rejects. */
export async function encryptOldMail(outbox: string, ports: OrderPorts): Promise<void> {
  const folder = mailFolder(outbox);
  try {
    const files = await folder.plainFiles();
    if (files.length === 0) return;
    for await (const order of ports.orders.list({ flaggedOnly: false, onDamaged() {} })) {
      const fingerprint = fingerprintOf(order);
      const own = files.filter((file) => file.startsWith(fingerprint));
      if (own.length === 0) continue;
      const keyed = await change(ports, order.reference, (latest) => (latest.erased ? undefined : withMailKey(latest)));
      const key = keyed?.access.mailKey;
      if (key) for (const file of own) await folder.encrypt(file, key);
      else await folder.discard(fingerprint);
    }
  } catch (error) {
    ports.log.error({ error: (error as Error).name }, "could not encrypt the mail in the outbox: see `perron doctor`");
  }
}
