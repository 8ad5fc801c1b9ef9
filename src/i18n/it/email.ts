import type { EmailWords } from "../en/email.ts";

export const email: EmailWords = {
  planned:
    "Gli orari sono locali e sono quelli previsti al momento della prenotazione. Verifichi orari e binari prima di partire.",
  tickets: {
    subject: "I Suoi biglietti",
    intro: "La Sua prenotazione è confermata.",
    takenBack: "annullato, non più valido",
    attached: "In allegato trova i biglietti, una ricevuta e un file per il calendario.",
    noDocuments:
      "In allegato trova una ricevuta e un file per il calendario. Il venditore non ha fornito alcun file del biglietto.",
  },
  link: {
    subject: "Il link alla Sua prenotazione",
    intro: "Qualcuno ha richiesto un link alla Sua prenotazione. Se la richiesta non è Sua, non deve fare nulla.",
    keep: (date) =>
      `Non condivida questo link: chi lo possiede può vedere e annullare i Suoi biglietti. Ultimo termine di validità: ${date}.`,
  },
  refund: {
    subject: "Il Suo annullamento",
    intro: "Questi biglietti sono stati annullati e non sono più validi:",
    contract: (amount) => `L’importo di ${amount} è accreditato sul contratto del gestore con il venditore.`,
    money: (amount) =>
      `L’importo di ${amount} è stato rimborsato. Può volerci qualche giorno prima che compaia sull’estratto conto.`,
    voucher: (amount) => `Il venditore rilascia un buono del valore di ${amount}. Non viene restituito denaro.`,
    nothing: "Secondo le condizioni della tariffa non è previsto alcun rimborso.",
    penalty: (amount) => `Il venditore trattiene una penale di ${amount}.`,
    othersStay: "Per gli altri Suoi biglietti non cambia nulla.",
  },
  undone: {
    subject: "Nessun biglietto è stato prenotato",
    intro: "Ci dispiace: non è stato possibile completare l’ordine e Lei non ha un biglietto per questo viaggio.",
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
      `L’importo di ${amount} è stato bloccato ma non addebitato, ed è stato sbloccato. La Sua banca può impiegare qualche giorno a mostrarlo.`,
    unsettled:
      "Non possiamo ancora confermare che il denaro Le sia stato restituito. Ci contatti se non dovesse arrivare.",
    byHand:
      "Abbiamo gestito a parte l’eventuale pagamento. Controlli l’estratto conto e ci contatti se manca del denaro.",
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
