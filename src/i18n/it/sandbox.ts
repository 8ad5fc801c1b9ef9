import type { SandboxWords } from "../en/sandbox.ts";

export const sandbox: SandboxWords = {
  payment: {
    title: "Pagamento di prova",
    notice: "Questo è l’ambiente di prova di Perron. Non si usa denaro reale e non serve una carta.",
    amount: "Importo",
    approve: "Approva il pagamento",
    decline: "Rifiuta il pagamento",
    leave: "Esci senza pagare",
    approved: "Questo pagamento è già stato approvato.",
    closed: "Questo pagamento è chiuso. Non è stato addebitato nulla.",
    back: "Torna all’ordine",
    unknown: "Non c’è alcun pagamento a questo indirizzo. Riapra il link del Suo ordine.",
  },
  ticket: {
    title: "Biglietto di prova, non valido per viaggiare",
    warning: "Non valido per viaggiare",
    explanation: "Biglietto di prova di Perron. Nessun vettore lo conosce e non è stato pagato nulla.",
    traveller: "Viaggiatore",
    fare: "Tariffa",
    class: "Classe",
  },
};
