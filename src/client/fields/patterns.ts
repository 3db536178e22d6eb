import type { fitsPattern as exactly } from '../../core/fields/patterns.ts';

let library: Promise<typeof import('re2js')> | undefined;
let loaded: typeof import('re2js') | undefined;

/**
 * Replaces core's version in the browser, so that only apps with a pattern load the library. Until it has
 * loaded, only the server checks.
 */
export const fitsPattern: typeof exactly = (text, pattern) => {
  library ??= import('re2js');
  library.then((module) => (loaded = module)).catch(() => (library = undefined));
  return loaded?.RE2JS.matches(pattern, text) ?? true;
};
