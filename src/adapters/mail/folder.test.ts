import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { simpleParser } from "mailparser";
import { expect, onTestFinished, test } from "vitest";
import { folderMailer } from "./folder.ts";
import { FROM, sampleEmail } from "./testing/sample-email.ts";

function outbox() {
  const parent = mkdtempSync(join(tmpdir(), "perron-mail-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const folder = join(parent, "outbox");
  return { folder, mailer: folderMailer({ folder, from: FROM }) };
}

test("an email becomes one private file, however often it is sent", async () => {
  const [{ folder, mailer }, email] = [outbox(), sampleEmail()];
  await Promise.all([mailer.send(email), mailer.send(email)]);
  expect(readdirSync(folder)).toEqual(["PN-A-1.eml"]);
  const path = join(folder, "PN-A-1.eml");
  const mail = await simpleParser(readFileSync(path));
  expect([mail.to.text, mail.subject]).toEqual([email.to, email.subject]);
  expect(mail.attachments.map(({ content }) => Uint8Array.from(content))).toEqual(
    email.attachments.map(({ bytes }) => bytes),
  );
  if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("an id is a name and never a path", async () => {
  const { folder, mailer } = outbox();
  await mailer.send(sampleEmail({ id: "../a" }));
  expect(readdirSync(folder)).toEqual(["%2e%2e%2fa.eml"]);
});

test("discards one order's emails and keeps the others", async () => {
  const { folder, mailer } = outbox();
  await mailer.discard("PN-A");
  for (const id of ["PN-A-1", "PN-A-2", "PN-B-1"]) await mailer.send(sampleEmail({ id }));
  await mailer.discard("PN-A");
  expect(readdirSync(folder)).toEqual(["PN-B-1.eml"]);
});

test.each(["Example Rail", "a@example.org, b@example.org"])("%s is refused as the sender", (from) => {
  expect(() => folderMailer({ folder: "unused", from })).toThrow(/^PERRON_MAIL_FROM is not/);
});
