/** The form in which two e-mail addresses are compared. What was typed is what is stored. */
export function emailKey(address: string): string {
  return address.toLowerCase();
}

/** How much of a text a database compares with an address. It is more than any address has, and fits in an index. */
export const COMPARED_CHARACTERS = 600;
