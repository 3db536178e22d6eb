import { sheetMessages } from '../../core/messages/topics.ts';
import { textOf, type SheetCell, type SheetRow } from '../read/source.ts';
import { isMarker } from '../values/null-markers.ts';
import { quoted } from '../wording.ts';
import { columnName } from './spelling.ts';
import type { SheetColumn, SheetTable } from './table.ts';

const WEB_ADDRESS = /^https?:\/\//i;

/** A link's address as a field holds it. */
export function linkIn({ links }: SheetRow, position: number): string | undefined {
  const address = links?.get(position)?.replace(/^mailto:([^?]*).*|^tel:/is, '$1');
  return address && WEB_ADDRESS.test(address) ? address.replaceAll(' ', '%20') : address;
}

/** The cell's link, or its own value where it has none. */
export function addressIn(row: SheetRow, position: number): SheetCell {
  return linkIn(row, position) ?? row.cells[position] ?? '';
}

/** People type an address without its scheme, and the spreadsheet adds that in the link. */
function bare(address: string): string {
  return address.toLowerCase().replace(/^https?:\/\/(?:www\.)?|^www\.|%20|\s|\/$/g, '');
}

/** How the texts of a column's cells relate to their links. */
export class LinkEvidence {
  /** Whether a link has an address that its cell does not show. */
  hidesAddress = false;
  /** Whether a cell shows one web address and links to another. */
  contradicts = false;
  /** The first text that is not an address, and its link. */
  private first: { text: string; address: string } | null = null;
  private textsDiffer = false;
  private addressesDiffer = false;

  add(row: SheetRow, position: number): void {
    const [text, address] = [textOf(row.cells[position]).trim(), linkIn(row, position)];
    if (address === undefined) {
      this.textsDiffer ||= text !== '' && !isMarker(text) && !WEB_ADDRESS.test(text);
    } else if (bare(text) !== bare(address)) {
      this.hidesAddress = true;
      this.contradicts ||= WEB_ADDRESS.test(text);
      if (text === '') return;
      this.first ??= { text, address };
      this.textsDiffer ||= text !== this.first.text || !/\p{L}|\p{S}/u.test(text);
      this.addressesDiffer ||= address !== this.first.address;
    }
  }

  /** Whether the texts are only captions, as when one word such as "open" stands for all of the links. */
  get isCaption(): boolean {
    return !this.textsDiffer && (this.first === null || this.addressesDiffer);
  }
}

/** The table with some of its columns read as the addresses that they link to, in place of their texts. */
export function withLinksInPlace(table: SheetTable, wanted: (column: SheetColumn) => boolean): SheetTable {
  const replaced = table.columns.filter((column) => column.links?.inPlace && wanted(column));
  const messages = sheetMessages(table.source);
  const columns = table.columns
    .filter((column) => !replaced.some(({ links }) => links?.beside === column))
    .map((column) => (replaced.includes(column) && column.links?.inPlace) || column);
  const notices = replaced.map((column) => {
    const [text] = column.profile.samples;
    return messages.linksInPlace({ column: columnName(column), text: text && quoted(text) });
  });
  return replaced.length > 0 ? { ...table, columns, notices: [...table.notices, ...notices] } : table;
}
