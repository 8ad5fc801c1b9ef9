import type { EmailWords } from "../en/email.ts";

export const email: EmailWords = {
  planned:
    "Gli orari sono locali e sono quelli previsti al momento della prenotazione. Verifica orari e binari prima di partire.",
  tickets: {
    subject: "I tuoi biglietti",
    intro: "La tua prenotazione è confermata.",
    takenBack: "annullato, non più valido",
    attached: "In allegato trovi i biglietti, una ricevuta e un file per il calendario.",
    noDocuments:
      "In allegato trovi una ricevuta e un file per il calendario. Il venditore non ha fornito alcun file del biglietto.",
  },
  link: {
    subject: "Il link alla tua prenotazione",
    intro: "Qualcuno ha richiesto un link alla tua prenotazione. Se la richiesta non è tua, non devi fare nulla.",
    keep: (date) =>
      `Non condividere questo link: chi lo possiede può vedere e annullare i tuoi biglietti. Ultimo termine di validità: ${date}.`,
  },
  refund: {
    subject: "Il tuo annullamento",
    intro: "Questi biglietti sono stati annullati e non sono più validi:",
    contract: (amount) => `L’importo di ${amount} è accreditato sul contratto del gestore con il venditore.`,
    money: (amount) =>
      `L’importo di ${amount} è stato rimborsato. Può volerci qualche giorno prima che compaia sull’estratto conto.`,
    voucher: (amount) => `Il venditore rilascia un buono del valore di ${amount}. Non viene restituito denaro.`,
    nothing: "Secondo le condizioni della tariffa non è previsto alcun rimborso.",
    penalty: (amount) => `Il venditore trattiene una penale di ${amount}.`,
    othersStay: "Per gli altri tuoi biglietti non cambia nulla.",
  },
  undone: {
    subject: "Nessun biglietto è stato prenotato",
    intro: "Ci dispiace: non è stato possibile completare l’ordine e non hai un biglietto per questo viaggio.",
    why: {
      expired: "Il tempo per l’ordine è scaduto prima che l’acquisto fosse completato.",
      sold_out: "L’offerta non era più disponibile.",
      seller_unavailable: "Il venditore non era raggiungibile.",
      gateway_unavailable: "Il fornitore dei pagamenti non era raggiungibile.",
      not_paid: "Alla chiusura dell’ordine il pagamento non era andato a buon fine.",
      wrong_amount: "Il pagamento non corrispondeva al totale dell’ordine.",
      not_sold: "Il venditore non ha confermato la prenotazione.",
      withdrawn: "La prenotazione è stata eliminata prima di diventare definitiva.",
      by_operator: "Abbiamo interrotto l’ordine dopo una verifica.",
    },
    released: (amount) =>
      `L’importo di ${amount} è stato bloccato ma non addebitato, ed è stato sbloccato. La tua banca può impiegare qualche giorno a mostrarlo.`,
    unsettled:
      "Non possiamo ancora confermare che il denaro ti sia stato restituito. Contattaci se non dovesse arrivare.",
    byHand:
      "Abbiamo gestito a parte l’eventuale pagamento. Controlla l’estratto conto e contattaci se manca del denaro.",
  },
  receipt: {
    date: "Data di acquisto",
    adjustment: "Variazione di prezzo alla prenotazione",
    refunded: "Rimborsato",
    pending: "Rimborso in corso",
    voucher: "Buono",
    nothing: "Annullato senza rimborso",
    notice: "Avviso accettato prima dell’acquisto",
    notATicket: "Questa ricevuta non è un biglietto.",
  },
};
