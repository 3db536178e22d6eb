/** Finds values that YAML reads differently from what their author meant, and builds the corrected line. */

export interface Trap {
  /** Where the value starts in the line. */
  column: number;
  cause: string;
  corrected: string;
}

const KEY = /(?<=^[\s-]*|[{,]\s*)[\w-]+: +/g;
const QUOTED = /^("(?:\\.|[^"\\])*"|'(?:''|[^'])*')/;
const INLINE_MAP = /^\{\s*([\w-]+:(\s|$)|\}|$)/;

/** The value that starts the text: up to a comment or, inside `{ }`, up to the next key or the closing brace. */
function extentOf(text: string, inline: boolean): string {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const rest = text.slice(at);
    const quoted = /\w/.test(text.charAt(at - 1)) ? null : QUOTED.exec(rest);
    if (quoted) at += quoted[0].length - 1;
    else if (/^\s#/.test(rest)) return text.slice(0, at).trimEnd();
    else if (/^[([{]/.test(rest)) depth++;
    else if (inline && depth === 0 && /^([}\]]|,\s*([\w-]+:|$))/.test(rest))
      return text.slice(0, at).trimEnd();
    else if (/^[)\]}]/.test(rest)) depth--;
  }
  return text.trimEnd();
}

function causeOf(value: string, inline: boolean): string | null {
  if (value.startsWith('!')) return 'YAML takes a leading ! for a tag.';
  if (value.startsWith('{')) return INLINE_MAP.test(value) ? null : 'YAML takes a leading { for a map.';
  if (value.startsWith('[')) return /\]\s*\.\w/.test(value) ? 'YAML takes a leading [ for a list.' : null;
  const quoted = QUOTED.exec(value)?.[0];
  if (quoted) return quoted === value ? null : 'YAML ends the value at its closing quote.';
  if (/\?.*:(\s|$)/.test(value)) return 'YAML takes the colon of "a ? b : c" for the end of a key.';
  if (/:\s/.test(value)) return 'YAML takes a colon and a space for the end of a key.';
  if (inline && value.includes(',')) return 'Inside { }, YAML ends the value at a comma.';
  return inline && /[[\]{}]/.test(value) ? 'Inside { }, YAML ends the value at a bracket.' : null;
}

export function findTrap(line: string): Trap | null {
  if (line.length > 5000) return null;
  let resumeAt = 0;
  for (const { 0: key, index } of line.matchAll(KEY)) {
    if (index < resumeAt) continue;
    const column = index + key.length;
    const inline = /[{,]\s*$/.test(line.slice(0, index));
    const value = extentOf(line.slice(column), inline);
    const cause = causeOf(value, inline);
    if (cause) {
      return {
        column,
        cause,
        corrected: line.slice(0, column) + JSON.stringify(value) + line.slice(column + value.length),
      };
    }
    if (!/^[{[]/.test(value)) resumeAt = column + value.length;
  }
  return null;
}

export function correctionHint(corrected: string): string {
  return `Put it in quotes: ${corrected.trim()}`;
}
