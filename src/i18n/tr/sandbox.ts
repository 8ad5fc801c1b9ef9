import type { SandboxWords } from "../en/sandbox.ts";

export const sandbox: SandboxWords = {
  payment: {
    title: "Test ödemesi",
    notice: "Burası Perron’un test ortamıdır. Gerçek para kullanılmaz ve kart gerekmez.",
    amount: "Tutar",
    approve: "Ödemeyi onayla",
    decline: "Ödemeyi reddet",
    leave: "Ödemeden ayrıl",
    approved: "Bu ödeme zaten onaylandı.",
    closed: "Bu ödeme kapatıldı. Herhangi bir ücret alınmadı.",
    back: "Siparişe dön",
    unknown: "Bu adreste bir ödeme yok. Sipariş bağlantınızı yeniden açın.",
  },
  ticket: {
    title: "Test bileti, seyahat için geçerli değildir",
    warning: "Seyahat için geçerli değildir",
    explanation: "Perron’un test biletidir. Hiçbir taşıyıcıda kaydı yoktur ve ücret ödenmemiştir.",
    traveller: "Yolcu",
    fare: "Tarife",
    class: "Sınıf",
  },
};
