import type { FareWords } from "../en/fares.ts";

export const fares: FareWords = {
  saver: "Ekonomik bilet",
  flexible: "Esnek bilet",
  ticket: "Bilet",

  adult: "Yetişkin",
  child: "Çocuk",
  child_under_6: "6 yaş altı çocuk",
  half_fare: "Yarım ücret kartı (Halbtax)",
  ga_first: "GA abonmanı, 1. sınıf",
  ga_second: "GA abonmanı, 2. sınıf",
  junior_card: "Junior kartı",
  child_card: "Refakatli çocuk kartı",
  bahncard_25: "BahnCard 25",
  bahncard_50: "BahnCard 50",
  vorteilscard: "Vorteilscard",

  ticket_issue: "Bilet düzenleme ücreti",
  fare: "Bilet ücreti",
  outward: "Gidiş",
  return: "Dönüş",
  both_ways: "Gidiş-dönüş",
  reservation: "Yer ayırtma",
  supplement: "Ek ücret",
  carrier_fee: "Taşıyıcının işlem ücreti",
  other_charges: "Taşıyıcının diğer ücretleri",

  no_refund: "Bilet iade edilemez.",
  no_exchange: "Bilet değiştirilemez.",
  refund_to_exchange: "Bilet değiştirilemez: biletinizi iade edip yenisini alın.",
  two_bags: "Yolcu başına iki bavul ve bir el bagajı.",
  for_outward: "Gidiş:",
  for_return: "Dönüş:",
  refund_by_day: (fee) =>
    `Yolculuktan önceki günün sonuna kadar kesintisiz, yolculuk günü ${fee} kesintiyle iade edilir. İlk kalkıştan sonra iade yapılmaz.`,
  tunnel_check_in: (minutes) =>
    `Manş Tüneli için giriş işlemleri kalkıştan ${minutes} dakika önce kapanır. Seyahat belgenizi yanınızda bulundurun.`,
  after_sales_fee: ({ amount, per, from, until }) =>
    `${from ? `${from} itibarıyla ` : ""}${until ? `${until} tarihine kadar ` : ""}${per ?? "bilet"} başına ${amount} kesinti uygulanır.`,
};
