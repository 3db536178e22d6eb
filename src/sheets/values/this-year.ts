/** The year from which a file's two-digit years are counted. It stays the same between looking at a file and loading it. */
export const THIS_YEAR = new Date().getFullYear();
