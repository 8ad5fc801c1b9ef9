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
};
