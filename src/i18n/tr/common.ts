import type { CommonWords } from "../en/common.ts";

export const common: CommonWords = {
  locale: "tr-TR",
  languageName: "Türkçe",
  reference: "Referans",
  tickets: "Biletler",
  classes: { first: "1. sınıf", second: "2. sınıf" },
  accommodations: { seat: "Koltuk", couchette: "Kuşet", sleeper: "Yataklı" },
  terms: { refund: "İade", exchange: "Değişiklik", baggage: "Bagaj", checkIn: "Check-in" },
  alerts: {
    unexplained: "Bir aksaklık bildirildi, ayrıntı yok",
    detour: "Planlanandan farklı bir güzergâhtan gidiyor",
    extra: "Tarifede olmayan ek sefer",
    unknownDelay: "Süresi belirsiz bir gecikme var",
  },
};
