import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createTransport } from "nodemailer";
import type { Mailer } from "../../ports/booking/mailer.ts";
import { messageOf, senderOf } from "./message.ts";

/** Writes each email as an `.eml` file named after its id, so a repeat replaces the first. */
export function folderMailer({ folder, from }: { folder: string; from: string }): Required<Mailer> {
  const sender = senderOf(from);
  const composer = createTransport({ streamTransport: true, buffer: true, newline: "windows" });
  return {
    async send(email) {
      const { message } = await composer.sendMail(messageOf(email, sender));
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const path = join(folder, fileName(email.id));
      // It starts with the id too, so that one left by a crash is discarded with the rest.
      const draft = `${path}.${randomUUID()}.tmp`;
      try {
        await writeFile(draft, message, { flag: "wx", mode: 0o600, flush: true });
        await rename(draft, `${path}.eml`);
      } finally {
        await rm(draft, { force: true });
      }
    },
    async discard(idPrefix) {
      const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT") return [];
        throw error;
      });
      for (const name of names) {
        if (name.startsWith(fileName(idPrefix))) await rm(join(folder, name), { force: true });
      }
    },
  };
}

const fileName = (id: string): string => id.replace(/[^\w-]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
