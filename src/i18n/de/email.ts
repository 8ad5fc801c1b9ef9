import type { EmailWords } from "../en/email.ts";

export const email: EmailWords = {
  planned: "Alle Zeiten sind Ortszeiten nach dem Fahrplan bei der Buchung. Prüfen Sie Zeiten und Gleise vor der Reise.",
  tickets: {
    subject: "Ihre Fahrkarten",
    intro: "Ihre Buchung ist bestätigt.",
    takenBack: "storniert, nicht mehr gültig",
    attached: "Im Anhang finden Sie die Fahrkarten, einen Beleg und eine Kalenderdatei.",
    noDocuments:
      "Im Anhang finden Sie einen Beleg und eine Kalenderdatei. Der Anbieter hat keine Fahrkartendatei geliefert.",
  },
  link: {
    subject: "Der Link zu Ihrer Buchung",
    intro: "Jemand hat einen Link zu Ihrer Buchung angefordert. Falls Sie es nicht waren, müssen Sie nichts tun.",
    keep: (date) =>
      `Geben Sie diesen Link nicht weiter: Wer ihn hat, kann Ihre Fahrkarten sehen und stornieren. Er gilt längstens bis ${date}.`,
  },
  refund: {
    subject: "Ihre Stornierung",
    intro: "Diese Fahrkarten wurden storniert und sind nicht mehr gültig:",
    contract: (amount) => `${amount} werden dem Vertrag des Betreibers mit dem Anbieter gutgeschrieben.`,
    money: (amount) =>
      `${amount} wurden erstattet. Es kann einige Tage dauern, bis der Betrag auf Ihrer Abrechnung erscheint.`,
    voucher: (amount) => `Der Anbieter stellt einen Gutschein über ${amount} aus. Geld wird nicht zurückgezahlt.`,
    nothing: "Nach den Bedingungen des Tarifs wird nichts zurückgezahlt.",
    penalty: (amount) => `Der Anbieter behält eine Stornogebühr von ${amount} ein.`,
    othersStay: "Ihre übrigen Fahrkarten sind nicht betroffen.",
  },
  undone: {
    subject: "Es wurde keine Fahrkarte gebucht",
    intro:
      "Es tut uns leid: Ihre Bestellung konnte nicht abgeschlossen werden, und Sie haben für diese Reise keine Fahrkarte.",
    why: {
      expired: "Die Zeit für die Bestellung lief ab, bevor der Kauf abgeschlossen war.",
      sold_out: "Das Angebot war nicht mehr verfügbar.",
      seller_unavailable: "Der Anbieter war nicht erreichbar.",
      gateway_unavailable: "Der Zahlungsanbieter war nicht erreichbar.",
      not_paid: "Die Zahlung war noch nicht erfolgt, als die Bestellung endete.",
      wrong_amount: "Die Zahlung entsprach nicht dem Gesamtbetrag der Bestellung.",
      not_sold: "Der Anbieter hat die Buchung nicht bestätigt.",
      withdrawn: "Die Buchung wurde gelöscht, bevor sie verbindlich wurde.",
      by_operator: "Wir haben die Bestellung nach einer Prüfung abgebrochen.",
    },
    released: (amount) =>
      `${amount} wurden reserviert, aber nicht abgebucht, und sind wieder freigegeben. Ihre Bank zeigt das eventuell erst in einigen Tagen an.`,
    unsettled:
      "Wir können noch nicht bestätigen, dass Ihr Geld zurückgegangen ist. Bitte melden Sie sich, falls es nicht ankommt.",
    byHand:
      "Eine etwaige Zahlung haben wir gesondert bearbeitet. Bitte prüfen Sie Ihre Abrechnung und melden Sie sich, falls Geld fehlt.",
  },
  receipt: {
    date: "Kaufdatum",
    adjustment: "Preisänderung bei der Buchung",
    refunded: "Erstattet",
    pending: "Erstattung in Bearbeitung",
    voucher: "Gutschein",
    nothing: "Ohne Erstattung storniert",
    notice: "Vor dem Kauf bestätigter Hinweis",
    notATicket: "Dieser Beleg ist keine Fahrkarte.",
  },
};
