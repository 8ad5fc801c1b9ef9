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
};
