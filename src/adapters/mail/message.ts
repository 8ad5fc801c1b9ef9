import { createHash } from "node:crypto";
import type { SendMailOptions } from "nodemailer";
import addressparser from "nodemailer/lib/addressparser";
import { WordedError } from "../../model/worded-error.ts";
import type { Email } from "../../ports/booking/mailer.ts";

/** Nothing in it can end a header, name a second recipient or open a comment. */
const ONE_ADDRESS = /^[^\s\p{Cc}@<>()[\],;:"\\]+@[^\s\p{Cc}@<>()[\],;:"\\]+$/u;

export interface Sender {
  name: string;
  address: string;
}

/** From `tickets@example.org` or `Example Rail <tickets@example.org>`. */
export function senderOf(from: string): Sender {
  const [sender, ...others] = addressparser(oneLine(from), { flatten: true });
  if (sender?.address && others.length === 0 && ONE_ADDRESS.test(sender.address)) {
    return { name: sender.name, address: sender.address };
  }
  throw new WordedError(
    "INVALID_INPUT",
    "PERRON_MAIL_FROM is not one e-mail address. Write it like Example Rail <tickets@example.org>.",
  );
}

export function messageOf(email: Email, from: Sender): SendMailOptions {
  if (!ONE_ADDRESS.test(email.to)) {
    throw new WordedError("INVALID_INPUT", "The buyer's address is not one e-mail address. Reach them another way.");
  }
  // Hashed, since mail servers log it.
  const id = createHash("sha256").update(email.id).digest("hex").slice(0, 32);
  return {
    messageId: `<${id}@${from.address.split("@")[1]}>`,
    from,
    to: { name: "", address: email.to },
    subject: oneLine(email.subject),
    text: email.text,
    html: email.html,
    // RFC 3834: no out-of-office reply, which would quote the link.
    headers: { "Auto-Submitted": "auto-generated" },
    attachments: email.attachments.map(({ name, mediaType, bytes }) => ({
      filename: oneLine(name),
      contentType: isMediaType(mediaType) ? mediaType : "application/octet-stream",
      content: Buffer.from(bytes),
      // Whatever the type, so that a ticket arrives byte for byte.
      contentTransferEncoding: "base64",
    })),
    disableFileAccess: true,
    disableUrlAccess: true,
  };
}

const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();

const isMediaType = (text: string): boolean => /^[\w.+-]+\/[\w.+-]+(?:; ?[\w-]+=[\w.-]+)*$/.test(text);
