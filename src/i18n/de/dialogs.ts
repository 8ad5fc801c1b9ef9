import type { DialogWords } from "../en/dialogs.ts";

export const dialogs: DialogWords = {
  places: {
    from: { label: "Von", message: "Wo beginnt Ihre Reise?" },
    to: { label: "Nach", message: "Wohin möchten Sie fahren?" },
    stop: { label: "Haltestelle", message: "Welche Haltestelle oder welchen Bahnhof meinen Sie?" },
    near: { label: "In der Nähe von", message: "Um welchen Ort herum möchten Sie suchen?" },
    here: { label: "Ihr Standort", message: "Wo sind Sie gerade?" },
  },
  place: "Ort",
  which: {
    any: (name) => `Welchen Ort meinen Sie mit ${name}?`,
    start: (name) => `Welchen Startort meinen Sie mit ${name}?`,
    destination: (name) => `Welches Ziel meinen Sie mit ${name}?`,
  },
  openCheckout: (total) => `Öffnen Sie die Kasse, um die Reisenden einzutragen und ${total} zu bezahlen.`,
  openTestCheckout: (total) =>
    `Öffnen Sie die Testkasse, um die Reisenden einzutragen und ${total} zu bezahlen. Es fließt kein echtes Geld.`,
  way: (from, to, time) => `${from} nach ${to}, ${time}`,
  isTest: "Dies sind Testfahrkarten, die nicht für die Reise gelten.",
  book: {
    label: (total) => `Für ${total} buchen`,
    question: (names, ways) => `Für ${names} buchen: ${ways}?`,
    uncovered: (from, to) => `Gilt nicht von ${from} nach ${to}.`,
    cost: (total) => `Der Gesamtpreis von ${total} wird über den Vertrag des Betreibers abgerechnet.`,
    pending:
      "Es wird nur reserviert, für höchstens 30 Minuten. Ohne erneute Bestätigung verfällt die Reservierung: Es gibt keine Fahrkarte, und nichts wird berechnet.",
    besides: (references) =>
      `Eine Person dieses Namens ist für diesen Zug bereits gebucht (${references}). Dies wäre eine weitere Fahrkarte, die ebenfalls berechnet wird.`,
    final: "Die Buchung ist sofort verbindlich.",
    mailedTo: (email) => `Die Fahrkarten und ein Link zum Stornieren gehen an ${email}.`,
    offer: (id) => `Angebot ${id}.`,
  },
  withdraw: {
    label: "Diese Buchung löschen",
    question: (reference, ways, total) =>
      `Die vorläufige Buchung ${reference} löschen: ${ways}? Der Betrag von ${total} wird nicht berechnet, und es gibt keine Fahrkarte.`,
  },
  cancel: {
    label: "Diese Fahrkarten stornieren",
    tickets: (ids, count, all) => `${ids} (${count} von ${all})`,
    question: (tickets, reference, ways) => `${tickets} der Buchung ${reference} stornieren: ${ways}?`,
    paid: (total) => `Sie haben insgesamt ${total} bezahlt.`,
    billed: (total) => `Über den Vertrag des Betreibers wurden ${total} abgerechnet.`,
    back: (amount) => `${amount} werden erstattet.`,
    voucher: (amount) => `${amount} werden als Gutschein erstattet, nicht in Geld.`,
    penalty: (amount) => `Der Anbieter behält ${amount} ein.`,
    feeKept: (amount) => `Die Servicegebühr von ${amount} wird nicht erstattet.`,
    final: (quote) => `Dies lässt sich nicht rückgängig machen. Erstattungsangebot ${quote}.`,
  },
};
