/** Parses a workbook's formula into a tree in which every reference, however it is written, is an area of a sheet. */
import {
  isFunction,
  MAX_COLS,
  MAX_ROWS,
  parse,
  parseA1Ref,
  parseStructRef,
  tokenize,
  type AstExpression,
  type RangeA1,
  type ReferenceIdentifier,
} from '@borgar/fx/xlsx';
import type { CellFormula, SheetSource } from '../read/source.ts';
import { plainCall } from './idioms.ts';
import {
  areaNode,
  areaOf,
  callNode,
  LEFT_OUT,
  numberNode,
  operatorNode,
  textNode,
  type Area,
  type Cell,
  type Node,
} from './nodes.ts';
import { refuse } from './obstacles.ts';

/** Names and `LET` can double a formula's size at each level. */
const MOST_NODES = 5000;
const MOST_DEPTH = 200;

const sameName = (one: string | null, other: string): boolean => one?.toLowerCase() === other.toLowerCase();
const spaced = (name: string): string => name.replaceAll('_x000a_', ' ').replace(/\s+/g, ' ').trim();
const bare = (name: string): string => name.replace(/^(_xl\w+\.)+/i, '').toUpperCase();

interface Origin extends Cell {
  /** False where references stay as they are written, as in a formula that fills a range. */
  moves: boolean;
  /** The names that enclosing `LET`s give. */
  names: ReadonlyMap<string, () => Node>;
}

class Parser {
  private nodes = 0;
  private depth = 0;

  constructor(
    private readonly sheet: SheetSource,
    private readonly sheets: SheetSource[],
    private readonly at: Cell,
  ) {}

  parse(text: string, origin: Origin): Node {
    let syntax: AstExpression;
    try {
      // The parser knows `LET` only without the prefix that a file gives to newer functions.
      const tokens = tokenize(text).map((token) =>
        isFunction(token) ? { ...token, value: bare(token.value) } : token,
      );
      syntax = parse(tokens, { looseRefCalls: true });
    } catch {
      return refuse(text.includes('#REF!') ? 'brokenReference' : 'unreadable');
    }
    return this.node(syntax, origin);
  }

  private node(syntax: AstExpression | null, origin: Origin): Node {
    if (++this.nodes > MOST_NODES || ++this.depth > MOST_DEPTH) refuse('tooLong');
    const node = syntax ? this.converted(syntax, origin) : LEFT_OUT;
    this.depth--;
    return node;
  }

  private converted(syntax: AstExpression, origin: Origin): Node {
    const all = (parts: (AstExpression | null)[]): Node[] => parts.map((part) => this.node(part, origin));
    switch (syntax.type) {
      case 'Literal':
        if (typeof syntax.value === 'boolean') return callNode(syntax.value ? 'TRUE' : 'FALSE');
        if (typeof syntax.value === 'string') return textNode(syntax.value);
        return Number.isFinite(syntax.value) ? numberNode(syntax.value) : refuse('unreadable');
      case 'ErrorLiteral':
        return syntax.value === '#REF!' ? refuse('brokenReference') : callNode('NA');
      case 'ReferenceIdentifier':
        return this.reference(syntax, origin);
      case 'UnaryExpression': {
        const [inner] = all(syntax.arguments) as [Node];
        if (syntax.operator === '#') return this.spilled(inner);
        return ['+', '@'].includes(syntax.operator) ? inner : operatorNode(syntax.operator, inner);
      }
      case 'BinaryExpression':
        if (syntax.operator === ':') return this.between(all(syntax.arguments));
        if ([' ', ','].includes(syntax.operator)) refuse('unsupported');
        return operatorNode(syntax.operator, ...all(syntax.arguments));
      case 'CallExpression': {
        const [name, args] = [syntax.callee.name ?? 'LAMBDA', all(syntax.arguments)];
        if (name === 'ANCHORARRAY' && args[0]) return this.spilled(args[0]);
        return name === 'SINGLE' && args[0] ? args[0] : plainCall(callNode(name, ...args), this.at.row);
      }
      case 'ArrayExpression': {
        const rows = syntax.elements.map((row) => callNode('ARRAY', ...all(row)));
        const isLine = rows.length === 1 || rows.every(({ args }) => args.length === 1);
        return callNode('ARRAY', ...(isLine ? rows.flatMap(({ args }) => args) : rows));
      }
      case 'LetExpression': {
        const inner = syntax.declarations.reduce((outer, { id, init }): Origin => {
          const names = new Map(outer.names).set(bare(id.name), () => this.node(init, outer));
          return { ...outer, names };
        }, origin);
        return this.node(syntax.body, inner);
      }
      case 'LambdaExpression':
        return refuse('unknownFunction', 'LAMBDA');
    }
  }

  /** `L2#` is what the formula in L2 fills, which is taken for its column. */
  private spilled(node: Node): Node {
    const area = areaOf(node) ?? refuse('spill');
    return areaNode({ ...area, bottom: MAX_ROWS + 1, movesTop: false, movesBottom: false });
  }

  private between(ends: Node[]): Node {
    const [from, to] = ends.map((end) => areaOf(end) ?? refuse('computedRange')) as [Area, Area];
    const [left, right] = [Math.min(from.left, to.left), Math.max(from.right, to.right)];
    return areaNode({ ...from, left, right, bottom: to.bottom, movesBottom: to.movesBottom });
  }

  private sheetNamed(name: string | undefined): SheetSource {
    if (!name) return this.sheet;
    return this.sheets.find(({ sheet }) => sameName(sheet, name)) ?? refuse('unknownName', name);
  }

  private reference({ kind, value }: ReferenceIdentifier, origin: Origin): Node {
    const local = kind === 'name' && origin.names.get(bare(value));
    if (local) return local();
    const parsed = (kind === 'table' ? parseStructRef(value) : parseA1Ref(value)) ?? refuse('unreadable');
    // The workbook's own number among the files that it refers to is 0.
    if (parsed.workbookName && parsed.workbookName !== '0') refuse('otherFile');
    if ('range' in parsed) return this.range(this.sheetNamed(parsed.sheetName), parsed.range, origin);
    if ('name' in parsed) return this.named(parsed.name, this.sheetNamed(parsed.sheetName), origin);
    return this.partOfTable(parsed.table, parsed.columns, parsed.sections);
  }

  private range(sheet: SheetSource, range: RangeA1, origin: Origin): Node {
    const [down, across] = [this.at.row - origin.row, this.at.position - origin.position];
    const row = (index: number | null | undefined, isFixed: unknown, open: number): [number, boolean] => {
      if (typeof index !== 'number') return [open, false];
      return isFixed || !origin.moves ? [index + 1, false] : [((index + down) % (MAX_ROWS + 1)) + 1, true];
    };
    const column = (index: number | null | undefined, isFixed: unknown, open: number): number => {
      if (typeof index !== 'number') return open;
      return isFixed || !origin.moves ? index : (index + across) % (MAX_COLS + 1);
    };
    const [top, movesTop] = row(range.top, range.$top, 1);
    const [bottom, movesBottom] = row(range.bottom, range.$bottom, MAX_ROWS + 1);
    const [left, right] = [column(range.left, range.$left, 0), column(range.right, range.$right, MAX_COLS)];
    return areaNode({ sheet, left, right, top, bottom, movesTop, movesBottom });
  }

  private named(name: string, sheet: SheetSource, { moves }: Origin): Node {
    const names = (this.sheet.workbook?.names ?? []).filter((one) => sameName(one.name, name));
    const defined = names.find((one) => one.sheet === sheet.sheet) ?? names.find((one) => !one.sheet);
    // A name's relative references are written as seen from A1.
    if (defined) return this.parse(defined.text, { row: 1, position: 0, moves, names: new Map() });
    return this.partOfTable(name);
  }

  private partOfTable(name: string | undefined, columns: string[] = [], sections: string[] = []): Node {
    const { row, position } = this.at;
    const { sheet, range } =
      this.sheets
        .flatMap((one) => (one.tableRanges ?? []).map((its) => ({ sheet: one, range: its })))
        .find(({ sheet: one, range: its }) =>
          name
            ? sameName(its.name, name)
            : one === this.sheet &&
              its.firstRow <= row &&
              row <= its.lastRow &&
              its.position <= position &&
              position <= its.lastPosition,
        ) ?? refuse('unknownName', name ?? columns.join());
    const positions = columns.map((column) => {
      const index = range.columns.findIndex((one) => sameName(spaced(one), spaced(column)));
      return index < 0 ? refuse('unknownName', column) : range.position + index;
    });
    const has = (...wanted: string[]): boolean => wanted.some((section) => sections.includes(section));
    const data = [range.firstRow + Number(range.hasHeader), range.lastRow - Number(range.hasTotals)];
    const moves = has('this row');
    const rows = [
      ...(moves ? [row] : []),
      ...(has('headers', 'all') ? [range.firstRow] : []),
      ...(has('data') || sections.length === 0 ? data : []),
      ...(has('totals', 'all') ? [range.lastRow] : []),
    ];
    const across = positions.length > 0 ? positions : [range.position, range.lastPosition];
    return areaNode({
      sheet,
      left: Math.min(...across),
      right: Math.max(...across),
      top: Math.min(...rows),
      bottom: Math.max(...rows),
      movesTop: moves,
      movesBottom: moves,
    });
  }
}

/** The whole sheet of which a source may be a part. */
export function wholeSheet(source: SheetSource, sheets: SheetSource[]): SheetSource {
  return sheets.find((one) => one.workbook === source.workbook && one.sheet === source.sheet) ?? source;
}

/**
 * The formula as it reads in the cell `at`, which may share it with the cell in which it is written. `sheets` are whole
 * sheets, of any files. Throws an `Obstacle`.
 */
export function parseAt(
  formula: CellFormula,
  source: SheetSource,
  sheets: SheetSource[],
  at: Cell = formula,
): Node {
  const own = sheets.filter(({ workbook }) => workbook === source.workbook);
  const origin = { ...formula, moves: !formula.fillsRange, names: new Map() };
  return new Parser(wholeSheet(source, own), own, at).parse(formula.text, origin);
}
