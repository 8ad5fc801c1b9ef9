import { createTransport } from "nodemailer";
import type { Mailer } from "../../ports/booking/mailer.ts";
import { messageOf, senderOf } from "./message.ts";

interface Folder {
  keep(id: string, message: Buffer, key: string): Promise<void>;
  discard(idPrefix: string): Promise<void>;
}

/** Sends nothing, and keeps each email as a mail server would have got it. */
export function folderMailer({ folder, from }: { folder: Folder; from: string }): Required<Mailer> {
  const sender = senderOf(from);
  const composer = createTransport({ streamTransport: true, buffer: true, newline: "windows" });
  return {
    async send(email, key): Promise<undefined> {
      const { message } = await composer.sendMail(messageOf(email, sender));
      await folder.keep(email.id, message as Buffer, key);
    },
    discard: folder.discard,
  };
}
