import { EventEmitter, once } from "node:events";
import { Socket } from "node:net";
import { inspect } from "node:util";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectionOf, smtpMailer } from "./smtp.ts";
import { FROM, sampleEmail } from "./testing/sample-email.ts";

async function mailServer(options = {}, login = "") {
  const received = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    async onData(stream, { envelope, user }, done) {
      received.push({ ...(await simpleParser(stream)), user, recipients: envelope.rcptTo.map((to) => to.address) });
      done();
    },
    ...options,
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const url = `smtp://${login}127.0.0.1:${server.server.address().port}`;
  return { received, url, mailer: smtpMailer({ url, from: FROM }) };
}

test("an email arrives whole, its attachments byte for byte", async () => {
  const { mailer, received } = await mailServer();
  const email = sampleEmail();
  await mailer.send(email);
  const [mail] = received;
  expect(mail).toMatchObject({
    recipients: [email.to],
    subject: email.subject,
    text: email.text,
    html: email.html,
  });
  expect(mail.from.value).toEqual([{ name: "Example Rail", address: "tickets@example.org" }]);
  expect(
    mail.attachments.map((file) => ({
      name: file.filename,
      mediaType: file.contentType,
      bytes: Uint8Array.from(file.content),
    })),
  ).toEqual(email.attachments);
});

test("a repeat has the same Message-ID, which does not give away the email's id", async () => {
  const { mailer, received } = await mailServer();
  for (const id of ["PN-A-1", "PN-A-1", "PN-A-2"]) await mailer.send(sampleEmail({ id }));
  const [first, repeat, other] = received.map(({ messageId }) => messageId);
  expect(first).toMatch(/^<[0-9a-f]{32}@example.org>$/);
  expect(repeat).toBe(first);
  expect(other).not.toBe(first);
});

test("a server that is slow to take a message is waited for, but not by whoever sends it", async () => {
  const events = new EventEmitter();
  const { url } = await mailServer({ onData: (stream, _session, done) => events.emit("data", stream.resume(), done) });
  const arrival = once(events, "data");
  const timeouts = vi.spyOn(Socket.prototype, "setTimeout");
  onTestFinished(() => timeouts.mockRestore());
  const { outcome } = await smtpMailer({ url, from: FROM, patience: 1 }).send(sampleEmail());
  const [, accept] = await arrival;
  expect(timeouts).toHaveBeenCalledWith(600_000);
  accept();
  await expect(outcome).resolves.toBeUndefined();
});

test("a line break in outside text adds no header", async () => {
  const { mailer, received } = await mailServer();
  const broken = "x\r\nX-Extra: yes";
  const attachments = [{ name: broken, mediaType: `text/${broken}`, bytes: new Uint8Array(1) }];
  await mailer.send(sampleEmail({ id: broken, subject: broken, attachments }));
  const [mail] = received;
  expect(mail.subject).toBe("x X-Extra: yes");
  expect([...mail.headers.keys(), ...mail.attachments[0].headers.keys()]).not.toContain("x-extra");
  expect(mail.attachments[0].headers.get("content-type").value).toBe("application/octet-stream");
});

test.each(["a@example.org\r\nBcc: b@example.org", "a@example.org,b@example.org", "a@example.org <b@example.org>", ""])(
  "nothing is sent to %j",
  async (to) => {
    const { mailer, received } = await mailServer();
    await expect(mailer.send(sampleEmail({ to }))).rejects.toThrow(/not one e-mail address/);
    expect(received).toEqual([]);
  },
);

test("signs in with a password as it stands in the URL", async () => {
  const onAuth = ({ username, password }, _session, done) => done(null, { user: `${username} ${password}` });
  const { mailer, received } = await mailServer({ onAuth }, "me%40example.org:p%2Fä@100%@");
  await mailer.send(sampleEmail());
  expect(received[0].user).toBe("me@example.org p/ä@100%");
});

test.each([
  [/user name or password \(535\)/, { onAuth: ({ password }, _session, done) => done(new Error(password)) }],
  [/the recipient \(550\)/, { onRcptTo: ({ address }, _session, done) => done(new Error(address)) }],
])("a refusal says %s, and names no address or password", async (reason, refusal) => {
  const onAuth = (_login, _session, done) => done(null, { user: "me" });
  const { mailer } = await mailServer({ onAuth, ...refusal }, "me:hunter2@");
  const error = await mailer.send(sampleEmail()).catch((thrown) => thrown);
  expect(error.message).toMatch(reason);
  expect(inspect(error)).not.toMatch(/hunter2|example\.org/);
});

test.each([
  ["smtp://mail.example.org", { port: 587, secure: false, requireTLS: true, ignoreTLS: false }],
  ["smtp://127.0.0.1.example.org:25", { port: 25, requireTLS: true, ignoreTLS: false }],
  ["smtps://mail.example.org/", { port: 465, secure: true }],
  ["smtp://LocalHost:25", { requireTLS: false }],
  ["smtp://[::1]:25", { host: "::1", requireTLS: false }],
])("only loopback goes without TLS: %s", (url, expected) => {
  expect(connectionOf(url)).toMatchObject(expected);
});

test.each([
  "mail.example.org:25",
  "https://example.org",
  "smtp://example.org?ignoreTLS=true",
  "smtp://me:12/34@example.org",
])("%s is refused as a mail server", (url) => expect(() => connectionOf(url)).toThrow(/^PERRON_SMTP_URL is not/));
