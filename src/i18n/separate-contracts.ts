import type { Language } from "../model/order.ts";

/**
 * Regulation (EU) 2021/782, Art. 12(5): a vendor must have said this before the purchase, and be able to prove it.
 * An order keeps the wording that its buyer saw, in `consent.notice`.
 */
export const SEPARATE_CONTRACTS: Record<Language, string> = {
  en: "Unless a ticket itself says that it is a through-ticket, the tickets in this purchase are separate transport contracts. If you miss a connection, your rights to re-routing, a refund or compensation apply to each ticket by itself, not to the journey as a whole.",
  de: "Sofern eine Fahrkarte nicht selbst als Durchgangsfahrkarte ausgewiesen ist, stellen die Fahrkarten dieses Kaufs getrennte Beförderungsverträge dar. Wenn Sie einen Anschluss verpassen, gelten Ihre Rechte auf Weiterreise, Erstattung oder Entschädigung für jede Fahrkarte einzeln, nicht für die gesamte Reise.",
  fr: "Sauf si un billet indique lui-même qu’il s’agit d’un billet direct, les billets de cet achat constituent des contrats de transport distincts. En cas de correspondance manquée, vos droits au réacheminement, au remboursement ou à une indemnisation s’appliquent à chaque billet séparément, et non à l’ensemble du voyage.",
  it: "Salvo che un biglietto sia indicato come biglietto cumulativo, i biglietti di questo acquisto costituiscono contratti di trasporto distinti. In caso di perdita di una coincidenza, i diritti a un itinerario alternativo, al rimborso o all’indennizzo valgono per ogni singolo biglietto, non per l’intero viaggio.",
  tr: "Bir biletin üzerinde tüm yolculuğu kapsayan tek bilet olduğu belirtilmedikçe, bu satın almadaki biletler ayrı taşıma sözleşmeleridir. Bir aktarmayı kaçırırsanız başka güzergâhla devam, iade veya tazminat haklarınız yolculuğun tamamı için değil, her bilet için ayrı ayrı geçerlidir.",
};
