import type { SandboxWords } from "../en/sandbox.ts";

export const sandbox: SandboxWords = {
  payment: {
    title: "Testzahlung",
    notice: "Dies ist die Testumgebung von Perron. Es wird kein echtes Geld bewegt, und Sie brauchen keine Karte.",
    amount: "Betrag",
    approve: "Zahlung bestätigen",
    decline: "Zahlung ablehnen",
    leave: "Ohne Zahlung verlassen",
    approved: "Diese Zahlung wurde bereits bestätigt.",
    closed: "Diese Zahlung ist beendet. Es wurde nichts abgebucht.",
    back: "Zurück zur Bestellung",
    unknown: "Unter dieser Adresse gibt es keine Zahlung. Öffnen Sie den Link zu Ihrer Bestellung erneut.",
  },
  ticket: {
    title: "Testfahrkarte, nicht zur Fahrt gültig",
    warning: "Nicht zur Fahrt gültig",
    explanation: "Testfahrkarte von Perron. Kein Beförderer kennt sie, und es wurde kein Geld bezahlt.",
    traveller: "Reisende Person",
    fare: "Tarif",
    class: "Klasse",
  },
};
