/** A label as it reads inside a sentence: "Order details" becomes "order details", and "IBAN" stays. */
export const noun = (label: string): string =>
  label.replace(/(?<!\S)\p{Lu}(?=\p{Ll})/gu, (c) => c.toLowerCase());
