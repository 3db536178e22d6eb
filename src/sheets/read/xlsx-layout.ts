import type { SheetValidation } from './validation.ts';
import { isTrue, relationNamed, type XmlChunk, type Relation, type XlsxArchive } from './xlsx-archive.ts';
import { rangeOf, type CellRange } from './xlsx-references.ts';
import { ValidationGatherer } from './xlsx-validations.ts';

export interface Link extends CellRange {
  /** Null for a link to a place in the workbook. */
  address: string | null;
}

/** The parts of a sheet's XML before and after its cells. */
export interface SheetLayout {
  merges: CellRange[];
  links: Link[];
  validations: SheetValidation[];
  hiddenColumns: { first: number; last: number }[];
  /** Whether it asks for its formulas to be worked out anew when it is opened. */
  recalculates: boolean;
  hasFormulas: boolean;
}

const CELLS_START = /<(?:[\w.-]+:)?sheetData\s*>/;
const CELLS_END = /<\/(?:[\w.-]+:)?sheetData\s*>/;
const FORMULA_TAG = /[<:]f[\s>/]/;
const LONGEST_TAG = 100;

/** A sheet's XML without its cells. Passing over them takes a fraction of the time that parsing them does. */
async function* withoutCells(
  pieces: AsyncIterable<XmlChunk>,
  skipped: (text: string) => void,
): AsyncGenerator<XmlChunk> {
  let [stage, rest] = ['before', ''];
  for await (const { text, bytes } of pieces) {
    rest += text;
    const start = stage === 'before' && CELLS_START.exec(rest);
    if (start) {
      const length = start.index + start[0].length;
      yield { text: rest.slice(0, length), bytes };
      [stage, rest] = ['cells', rest.slice(length)];
    }
    if (stage === 'cells') {
      const end = rest.search(CELLS_END);
      skipped(end < 0 ? rest : rest.slice(0, end));
      if (end >= 0) [stage, rest] = ['after', rest.slice(end)];
    }
    // The end of a piece may be the start of the tag that is looked for.
    if (stage !== 'cells') yield { text: rest.slice(0, -LONGEST_TAG), bytes };
    rest = rest.slice(-LONGEST_TAG);
  }
  yield { text: rest, bytes: 0 };
}

export async function readLayout(
  archive: XlsxArchive,
  part: string,
  relations: Map<string, Relation>,
  date1904: boolean,
): Promise<SheetLayout> {
  const gatherer = new ValidationGatherer(date1904);
  const layout: SheetLayout = {
    merges: [],
    links: [],
    validations: gatherer.validations,
    hiddenColumns: [],
    recalculates: false,
    hasFormulas: false,
  };
  const pieces = withoutCells(archive.pieces(part), (cells) => {
    layout.hasFormulas ||= FORMULA_TAG.test(cells);
  });
  await archive.parse(pieces, {
    text: gatherer.text,
    close: (tag) => gatherer.close(tag),
    open(tag, attributes) {
      gatherer.open(tag, attributes);
      const { hidden, width, min, max, location } = attributes;
      if (tag === 'sheetCalcPr') layout.recalculates = isTrue(attributes.fullCalcOnLoad);
      if (tag === 'col' && (isTrue(hidden) || Number(width) === 0))
        layout.hiddenColumns.push({ first: Number(min) - 1, last: Number(max) - 1 });
      const range = tag === 'mergeCell' || tag === 'hyperlink' ? rangeOf(attributes.ref) : null;
      if (!range) return;
      if (tag === 'mergeCell') layout.merges.push(range);
      if (tag === 'hyperlink') {
        // A workbook keeps the part of an address after the # apart.
        const target = relationNamed(attributes, relations)?.target;
        const isOutside = target !== undefined && target !== '' && !target.startsWith('#');
        const address = isOutside ? target + (location ? `#${location}` : '') : null;
        layout.links.push({ ...range, address });
      }
    },
  });
  return layout;
}
