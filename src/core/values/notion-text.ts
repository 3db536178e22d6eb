const AFTER_PAGE = /(?<=[\da-f]{32}(?:\.md|\.html|\?pvs=\d{1,3})?\)?), ?/;
const PAGE_ADDRESS =
  /^https:\/\/(?:[\w-]+\.)?notion\.(?:so|site|com)\/(?:\S*\/)?([^\s/]*?)-?[\da-f]{32}(?:\?\S*)?$/;
const PAGE_FILE = /^(?:\S*\/)?([^\s/]*)%20[\da-f]{32}\.(?:md|html)$/;

function decoded(text: string): string | null {
  try {
    return decodeURIComponent(text);
  } catch {
    return null;
  }
}

function titleOfPage(item: string): string | null {
  const at = item.endsWith(')') ? item.lastIndexOf(' (') : -1;
  const place = at < 0 ? item : item.slice(at + 2, -1);
  const inPlace = PAGE_FILE.exec(place)?.[1] ?? PAGE_ADDRESS.exec(place)?.[1]?.replaceAll('-', ' ');
  if (inPlace === undefined) return null;
  return (at < 0 ? decoded(inPlace) : item.slice(0, at))?.trim() || null;
}

/**
 * The titles in a relation that Notion exported, or null for any other text. It writes each page as `Title (address)` or
 * `Title (path of its file)`, and older exports have the address or the path alone.
 */
export function notionTitles(text: string): string[] | null {
  if (!/[\da-f]{32}/.test(text)) return null;
  const titles = text.trim().split(AFTER_PAGE).map(titleOfPage);
  return titles.every((title) => title !== null) ? titles : null;
}
