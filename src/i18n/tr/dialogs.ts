import type { DialogWords } from "../en/dialogs.ts";

export const dialogs: DialogWords = {
  places: {
    from: { label: "Nereden", message: "Yolculuğunuz nereden başlıyor?" },
    to: { label: "Nereye", message: "Nereye gitmek istiyorsunuz?" },
    stop: { label: "Durak", message: "Hangi durağı veya istasyonu kastediyorsunuz?" },
    near: { label: "Yakınında", message: "Hangi yerin çevresinde aramak istiyorsunuz?" },
    here: { label: "Konumunuz", message: "Şu anda neredesiniz?" },
  },
  place: "Yer",
  which: {
    any: (name) => `${name} ile hangi yeri kastediyorsunuz?`,
    start: (name) => `${name} ile hangi kalkış yerini kastediyorsunuz?`,
    destination: (name) => `${name} ile hangi varış yerini kastediyorsunuz?`,
  },
  openCheckout: (total) => `Yolcu bilgilerini girmek ve ${total} ödemek için ödeme sayfasını açın.`,
  openTestCheckout: (total) =>
    `Yolcu bilgilerini girmek ve ${total} ödemek için test ödeme sayfasını açın. Gerçek para kullanılmaz.`,
  way: (from, to, time) => `${from} – ${to}, ${time}`,
  isTest: "Bunlar test biletleridir ve yolculukta geçerli değildir.",
  book: {
    label: (total) => `${total} karşılığında satın al`,
    question: (names, ways) => `${names} için şu yolculuk satın alınsın mı: ${ways}?`,
    uncovered: (from, to) => `${from} – ${to} arasında geçerli değildir.`,
    cost: (total) => `Toplam ${total}, işletmecinin sözleşmesine fatura edilir.`,
    pending:
      "Yer yalnızca en fazla 30 dakika tutulur. Yeniden onaylamazsanız süresi dolar: bilet düzenlenmez ve ücret alınmaz.",
    besides: (references) =>
      `Bu adda bir yolcunun bu trende zaten rezervasyonu var (${references}). Bu, ayrıca ücretlendirilen ek bir bilet olur.`,
    final: "Rezervasyon hemen kesinleşir.",
    mailedTo: (email) => `Biletler ve iptal bağlantısı ${email} adresine gönderilir.`,
    offer: (id) => `Teklif ${id}.`,
  },
  withdraw: {
    label: "Bu rezervasyonu sil",
    question: (reference, ways, total) =>
      `Bekleyen ${reference} rezervasyonu silinsin mi: ${ways}? ${total} fatura edilmez ve bilet düzenlenmez.`,
  },
  cancel: {
    label: "Bu biletleri iptal et",
    tickets: (ids, count, all) => `${ids} (${count}/${all})`,
    question: (tickets, reference, ways) => `${reference} rezervasyonundaki ${tickets} iptal edilsin mi: ${ways}?`,
    paid: (total) => `Toplam ${total} ödediniz.`,
    billed: (total) => `İşletmecinin sözleşmesine ${total} fatura edildi.`,
    back: (amount) => `${amount} iade edilir.`,
    voucher: (amount) => `${amount} para olarak değil, kupon olarak iade edilir.`,
    penalty: (amount) => `Satıcı ${amount} kesinti yapar.`,
    feeKept: (amount) => `${amount} hizmet bedeli iade edilmez.`,
    final: (quote) => `Bu işlem geri alınamaz. İade teklifi ${quote}.`,
  },
};
