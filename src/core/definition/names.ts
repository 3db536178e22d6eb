export const MAX_NAME_LENGTH = 48;
export const LOWER_SNAKE = /^[a-z][a-z0-9_]*$/;
export const UPPER_SNAKE = /^[A-Z][A-Z0-9_]*$/;

export const USER = 'user';
export const ADMIN = 'admin';
export const PUBLIC = 'public';

export const PERMISSIONS = ['read', 'create', 'update', 'delete'] as const;
export const EVENTS = ['create', 'update', 'delete', 'change'] as const;

export const SYSTEM_FIELDS = ['id', 'version', 'created_at', 'created_by', 'updated_at', 'updated_by'];

/** Any grant to read a record shows these, whatever its `fields` and `except` say. */
export const ALWAYS_READABLE = ['id', 'version', 'created_at', 'updated_at'];

export const EXPRESSION_NAMES = ['self', 'old', 'me', 'input', 'today', 'now', 'db', 'others', 'it'];

const CEL_KEYWORDS =
  'true false null in as break const continue else for function if import let loop package namespace return var void while prototype';

const RESERVED_FIELD_NAMES = new Set([...SYSTEM_FIELDS, ...EXPRESSION_NAMES, ...CEL_KEYWORDS.split(' ')]);

export function isReservedFieldName(name: string): boolean {
  return RESERVED_FIELD_NAMES.has(name);
}

/** An entity is a table of the same name, and the databases keep these prefixes for themselves. */
export function isReservedEntityName(name: string): boolean {
  return /^(pg|sqlite)_/.test(name);
}

export function sentenceCase(name: string): string {
  const words = name.toLowerCase().replace(/_+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A label as it reads inside a sentence. Capitals beyond the first letter (IBAN) are left alone. */
export function inSentence(label: string): string {
  return /^\p{Lu}\P{Lu}*$/u.test(label) ? label.toLowerCase() : label;
}
