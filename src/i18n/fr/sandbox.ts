import type { SandboxWords } from "../en/sandbox.ts";

export const sandbox: SandboxWords = {
  payment: {
    title: "Paiement de test",
    notice:
      "Ceci est l’environnement de test de Perron. Aucun argent réel ne circule et aucune carte n’est nécessaire.",
    amount: "Montant",
    approve: "Accepter le paiement",
    decline: "Refuser le paiement",
    leave: "Quitter sans payer",
    approved: "Ce paiement a déjà été accepté.",
    closed: "Ce paiement est clos. Rien n’a été débité.",
    back: "Retour à la commande",
    unknown: "Il n’y a aucun paiement à cette adresse. Rouvrez le lien de votre commande.",
  },
  ticket: {
    title: "Billet de test, non valable pour voyager",
    warning: "Non valable pour voyager",
    explanation: "Billet de test de Perron. Aucun transporteur ne le connaît et aucune somme n’a été payée.",
    traveller: "Voyageur",
    fare: "Tarif",
    class: "Classe",
  },
};
