import { lineEndOf, linesWithEnds } from './line-edits.ts';
import { decodeText, encodeText } from './text.ts';

export const hasUtf8Mark = (bytes: Uint8Array): boolean => bytes.subarray(0, 3).join() === '239,187,191';

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Text as an editor holds it, with `\n` for every line end. */
export const decodeForEditing = (bytes: Uint8Array): string => withLineFeeds(decodeText(bytes));

/** Edited text as UTF-8, with the line ends and the UTF-8 mark of the `original` file. */
export function encodeEdited(text: string, original: Uint8Array): Uint8Array {
  const mark = hasUtf8Mark(original) ? '\uFEFF' : '';
  const before = decodeText(original);
  if (!before.includes('\r')) return encodeText(mark + text);

  // A file can mix line ends, so the lines above and below the edit each keep their own.
  const [old, edited] = [linesWithEnds(before), linesWithEnds(text)];
  const isSame = (index: number): boolean => withLineFeeds(old.at(index)!) === edited.at(index);
  const most = Math.min(old.length, edited.length);
  let [above, below] = [0, 0];
  while (above < most && isSame(above)) above++;
  while (above + below < most && isSame(-below - 1)) below++;
  const middle = edited
    .slice(above, edited.length - below)
    .join('')
    .replaceAll('\n', lineEndOf(before));
  const joined = old.slice(0, above).join('') + middle + old.slice(old.length - below).join('');
  // A lone CR that ends up before a lone LF would merge two lines into one.
  return encodeText(mark + (withLineFeeds(joined) === text ? joined : text));
}
