import { RE2JS, RE2JSException } from 're2js';

const compiledPatterns = new Map<string, RE2JS>();

/** RE2 runs in linear time, so no value can stall the server on an author's pattern. Throws on bad syntax. */
export function compilePattern(pattern: string): RE2JS {
  const compiled = compiledPatterns.get(pattern) ?? RE2JS.compile(pattern);
  compiledPatterns.set(pattern, compiled);
  return compiled;
}

/** For a pattern that may come from a record, and so is neither kept nor sure to be valid. */
export function matchesPattern(text: string, pattern: string): boolean {
  try {
    return RE2JS.matches(pattern, text);
  } catch (error) {
    if (error instanceof RE2JSException) return false;
    throw error;
  }
}

export function fitsPattern(text: string, pattern: string): boolean {
  return compilePattern(pattern).matches(text);
}
