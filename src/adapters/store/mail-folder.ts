import { readdir, readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { writePrivately } from "./disk.ts";
import { derive, open, seal } from "./vault.ts";

/** A file is named after its email's id, and holds the message as one sealed value (see `vault.ts`). */
const SEALED = ".sealed";
/** As release 0.1.0 wrote it, and as mail programs read it. */
const PLAIN = ".eml";

/** The outbox, where mail is kept if there is no server to send it to. */
export function mailFolder(folder: string) {
  const write = (name: string, message: Buffer, key: string) =>
    writePrivately(join(folder, name + SEALED), seal(derive(key, "mail"), 0, message, name));

  async function filesOf(idPrefix: string): Promise<string[]> {
    const files = (await readdir(folder).catch(unlessMissing)) ?? [];
    return files.filter((file) => file.startsWith(fileName(idPrefix)));
  }

  return {
    /** A repeat replaces the first. */
    keep: (id: string, message: Buffer, key: string) => write(fileName(id), message, key),

    /** The messages whose id starts so and that the key opens, each with a name for its file. */
    async read(idPrefix: string, key: string) {
      const mails: { name: string; message: Buffer }[] = [];
      for (const file of await filesOf(idPrefix)) {
        const name = basename(file, SEALED);
        const message = name !== file && open(derive(key, "mail"), await readFile(join(folder, file)), name);
        if (message) mails.push({ name: name + PLAIN, message });
      }
      return mails;
    },

    async discard(idPrefix: string): Promise<void> {
      for (const file of await filesOf(idPrefix)) await rm(join(folder, file), { force: true });
    },

    plainFiles: async () => (await filesOf("")).filter((file) => file.endsWith(PLAIN)),

    /** Replaces one of the plain files. Another process may be doing the same. */
    async encrypt(file: string, key: string): Promise<void> {
      const message = await readFile(join(folder, file)).catch(unlessMissing);
      if (message) await write(basename(file, PLAIN), message, key);
      await rm(join(folder, file), { force: true });
    },
  };
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

const fileName = (id: string): string => id.replace(/[^\w-]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
