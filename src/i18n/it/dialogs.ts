import type { DialogWords } from "../en/dialogs.ts";

export const dialogs: DialogWords = {
  places: {
    from: { label: "Da", message: "Da dove parte?" },
    to: { label: "A", message: "Dove desidera andare?" },
    stop: { label: "Fermata", message: "Quale fermata o stazione intende?" },
    near: { label: "Vicino a", message: "Intorno a quale luogo desidera cercare?" },
    here: { label: "La sua posizione", message: "Dove si trova ora?" },
  },
  place: "Luogo",
  which: {
    any: (name) => `Quale luogo intende con ${name}?`,
    start: (name) => `Quale punto di partenza intende con ${name}?`,
    destination: (name) => `Quale destinazione intende con ${name}?`,
  },
  openCheckout: (total) => `Apra la pagina d’ordine per inserire i viaggiatori e pagare ${total}.`,
  openTestCheckout: (total) =>
    `Apra la pagina d’ordine di prova, senza denaro reale, per inserire i viaggiatori e pagare ${total}.`,
  way: (from, to, time) => `da ${from} a ${to}, ${time}`,
  isTest: "Sono biglietti di prova, non validi per viaggiare.",
  book: {
    label: (total) => `Prenota per ${total}`,
    question: (names, ways) => `Prenotare per ${names}: ${ways}?`,
    uncovered: (from, to) => `Non valido da ${from} a ${to}.`,
    cost: (total) => `Il prezzo totale di ${total} è addebitato sul contratto del gestore.`,
    pending:
      "Si tratta solo di un’opzione, valida al massimo 30 minuti. Senza una nuova conferma decade: non viene emesso alcun biglietto e nulla viene addebitato.",
    besides: (references) =>
      `Una persona con questo nome ha già una prenotazione su questo treno (${references}). Sarebbe un ulteriore biglietto, anch’esso addebitato.`,
    final: "La prenotazione è subito definitiva.",
    mailedTo: (email) => `I biglietti e un link per annullarli vengono inviati a ${email}.`,
    offer: (id) => `Offerta ${id}.`,
  },
  withdraw: {
    label: "Elimina questa prenotazione",
    question: (reference, ways, total) =>
      `Eliminare la prenotazione provvisoria ${reference}: ${ways}? L’importo di ${total} non sarà addebitato e non sarà emesso alcun biglietto.`,
  },
  cancel: {
    label: "Annulla questi biglietti",
    tickets: (ids, count, all) => `${ids} (${count} su ${all})`,
    question: (tickets, reference, ways) => `Annullare ${tickets} della prenotazione ${reference}: ${ways}?`,
    paid: (total) => `Ha pagato in tutto ${total}.`,
    billed: (total) => `Sul contratto del gestore sono stati addebitati ${total}.`,
    back: (amount) => `Il rimborso è di ${amount}.`,
    voucher: (amount) => `Il rimborso di ${amount} avviene con un buono, non in denaro.`,
    penalty: (amount) => `Il venditore trattiene ${amount}.`,
    feeKept: (amount) => `Il costo del servizio di ${amount} non viene rimborsato.`,
    final: (quote) => `L’operazione è irreversibile. Preventivo ${quote}.`,
  },
};
