/** The form in which two e-mail addresses are compared. What was typed is what is stored. */
export function emailKey(address: string): string {
  return address.toLowerCase();
}
