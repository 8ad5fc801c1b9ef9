/** Whoever runs this installation, and so sells the tickets. */
export interface Operator {
  name: string;
  supportEmail?: string;
  termsUrl?: string;
  privacyUrl?: string;
}
