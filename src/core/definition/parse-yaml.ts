import { isMap, isScalar, parseDocument, visit, YAMLParseError, type Document } from 'yaml';
import { Cursor } from './cursor.ts';
import type { Problems } from './problems.ts';
import { correctionHint, findTrap } from './yaml-traps.ts';

const REPAIR_ROUNDS = 10;
const MAX_ALIAS_USES = 1000;
const MOST_SUSPECTS = 2000;

let last: { source: string; document: Document.Parsed } | undefined;

/** An edit loads a text and looks at it many times, so the last document is kept. Callers do not change it. */
export function parse(source: string): Document.Parsed {
  if (last?.source !== source) {
    const options = { prettyErrors: false, stringKeys: true, uniqueKeys: false, logLevel: 'error' } as const;
    last = { source, document: parseDocument(source, options) };
  }
  return last.document;
}

/** Places where YAML complains, or quietly reads something that no definition means: a tag, or a key with no colon. */
function suspectOffsets(document: Document): number[] {
  const offsets = [...document.errors, ...document.warnings].map((error) => error.pos[0]);
  visit(document, {
    Node(_, node) {
      if (node.tag?.startsWith('!') && node.range) offsets.push(node.range[0]);
      if (!isMap(node) || !node.flow) return;
      for (const { key, value } of node.items)
        if (value === null && isScalar(key) && key.range) offsets.push(key.range[0]);
    },
  });
  return offsets.sort((a, b) => a - b).slice(0, MOST_SUSPECTS);
}

/** Reports each common YAML mistake and repairs it, so that the rest of the file can be checked in the same run. */
function repairTraps(document: Document, problems: Problems): boolean {
  const { text } = problems;
  const starts = new Set(suspectOffsets(document).map((offset) => text.lastIndexOf('\n', offset - 1) + 1));
  let repaired = '';
  let copiedTo = 0;
  for (const start of starts) {
    const line = /^[^\r\n]*/.exec(text.slice(start))![0];
    const trap = findTrap(line);
    if (!trap) continue;
    problems.report(start + trap.column, 'YAML_TRAP', trap.cause, correctionHint(trap.corrected));
    repaired += text.slice(copiedTo, start) + trap.corrected;
    copiedTo = start + line.length;
  }
  problems.text = repaired + text.slice(copiedTo);
  return copiedTo > 0;
}

/** The library's own test compares each key with every other, which takes minutes for a large map. */
function duplicateKeys(document: Document): YAMLParseError[] {
  const errors: YAMLParseError[] = [];
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key) || !key.range) continue;
        const [start, end] = key.range;
        if (seen.has(key.value))
          errors.push(new YAMLParseError([start, end], 'DUPLICATE_KEY', 'Map keys must be unique'));
        seen.add(key.value);
      }
    },
  });
  return errors;
}

function aliasFault(document: Document): string | null {
  let aliases = 0;
  visit(document, { Alias: () => void aliases++ });
  if (aliases > MAX_ALIAS_USES) return `A file has at most ${MAX_ALIAS_USES} aliases.`;
  try {
    JSON.stringify(document.toJS({ maxAliasCount: MAX_ALIAS_USES }));
    return null;
  } catch (error) {
    return error instanceof ReferenceError
      ? `${error.message}.`
      : 'An alias refers to itself, or the nesting is too deep.';
  }
}

/** Returns a cursor at the file's root, or null if the YAML cannot be parsed. */
export function parseYaml(problems: Problems): Cursor | null {
  let document = parse(problems.text);
  for (let round = 0; round < REPAIR_ROUNDS && repairTraps(document, problems); round++)
    document = parse(problems.text);

  for (const fault of [...document.errors, ...duplicateKeys(document), ...document.warnings]) {
    const hint =
      fault.code === 'DUPLICATE_KEY'
        ? 'Remove or rename one of the two.'
        : 'Check the indentation and quotes.';
    const cause = fault.code === 'RESOURCE_EXHAUSTION' ? 'The nesting is too deep' : fault.message;
    problems.report(fault.pos[0], 'YAML_SYNTAX', `${cause}.`, hint);
  }
  if (document.errors.length > 0) return null;
  const fault = aliasFault(document);
  if (fault === null) return new Cursor({ document, problems }, document.contents, 'the file', 0);
  problems.report(0, 'YAML_SYNTAX', fault);
  return null;
}
