/** What is kept lasts through Back and a reload, and ends with the tab or on signing out. */
export function recall<Kept>(key: string): Kept | null {
  return JSON.parse(sessionStorage.getItem(key) ?? 'null') as Kept | null;
}

/** Null forgets. */
export function keep(key: string, value: object | null): void {
  try {
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
    else sessionStorage.removeItem(key);
  } catch {
    // The tab's storage is full. The page works on without it.
  }
}
