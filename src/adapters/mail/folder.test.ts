import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { simpleParser } from "mailparser";
import { expect, onTestFinished, test } from "vitest";
import { mailFolder } from "../store/mail-folder.ts";
import { folderMailer } from "./folder.ts";
import { FROM, sampleEmail } from "./testing/sample-email.ts";

function outbox() {
  const parent = mkdtempSync(join(tmpdir(), "perron-mail-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const folder = join(parent, "outbox");
  return { folder, mailer: folderMailer({ folder: mailFolder(folder), from: FROM }) };
}

const KEY = "the order's own key";

test("an email becomes one private file, however often it is sent, which only its key opens", async () => {
  const [{ folder, mailer }, email] = [outbox(), sampleEmail()];
  await Promise.all([mailer.send(email, KEY), mailer.send(email, KEY)]);
  expect(readdirSync(folder)).toEqual(["PN-A-1.sealed"]);
  const path = join(folder, "PN-A-1.sealed");
  expect(readFileSync(path, "latin1")).not.toMatch(/example\.org|Content-Type/);
  if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(await mailFolder(folder).read("PN-A", "another key")).toEqual([]);

  const [{ name, message }] = await mailFolder(folder).read("PN-A", KEY);
  const mail = await simpleParser(message);
  expect([name, mail.to.text, mail.subject]).toEqual(["PN-A-1.eml", email.to, email.subject]);
  expect(mail.attachments.map(({ content }) => Uint8Array.from(content))).toEqual(
    email.attachments.map(({ bytes }) => bytes),
  );
});

test("an id is a name and never a path", async () => {
  const { folder, mailer } = outbox();
  await mailer.send(sampleEmail({ id: "../a" }), KEY);
  expect(readdirSync(folder)).toEqual(["%2e%2e%2fa.sealed"]);
});

test("discards one order's emails and keeps the others", async () => {
  const { folder, mailer } = outbox();
  await mailer.discard("PN-A");
  for (const id of ["PN-A-1", "PN-A-2", "PN-B-1"]) await mailer.send(sampleEmail({ id }), KEY);
  await mailer.discard("PN-A");
  expect(readdirSync(folder)).toEqual(["PN-B-1.sealed"]);
});

test.each(["Example Rail", "a@example.org, b@example.org"])("%s is refused as the sender", (from) => {
  expect(() => folderMailer({ folder: mailFolder("unused"), from })).toThrow(/^PERRON_MAIL_FROM is not/);
});
