import type { Email } from "../../../ports/booking/mailer.ts";

export const FROM = "Example Rail <tickets@example.org>";

export const sampleEmail = (fields: Partial<Email> = {}): Email => ({
  id: "PN-A-1",
  to: "seyma.o'neil+rail@example.org",
  subject: "Biletleriniz: Zürich – İstanbul",
  text: "Merhaba Şeyma",
  html: "<p>Merhaba Şeyma</p>",
  attachments: [
    { name: "bilet-ş.pdf", mediaType: "application/pdf", bytes: Uint8Array.from({ length: 256 }, (_, byte) => byte) },
    { name: "code.txt", mediaType: "text/plain", bytes: new TextEncoder().encode("a\nb\r\n.\n") },
  ],
  ...fields,
});
