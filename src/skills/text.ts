import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

const encoder = new TextEncoder();

/** UTF-8 or, by its byte order mark, UTF-16. The mark itself is dropped. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

export const isUtf16 = (bytes: Uint8Array): boolean =>
  ['255,254', '254,255'].includes(`${bytes[0]},${bytes[1]}`);

export const encodeText = (text: string): Uint8Array => encoder.encode(text);

const scratch = new Uint8Array(65_536);

/** Its length in UTF-8, without the cost of a new buffer. */
export function byteLength(text: string): number {
  let length = 0;
  for (let at = 0; at < text.length;) {
    const { read, written } = encoder.encodeInto(text.slice(at), scratch);
    at += read;
    length += written;
  }
  return length;
}

/** Takes decoded text, as UTF-16 text is full of zero bytes. */
export const looksBinary = (text: string): boolean => text.includes('\0');

/** A final line break ends the last line and does not start another. */
export const splitLines = (text: string): string[] =>
  text === '' ? [] : text.replace(/(\r\n|\r|\n)$/, '').split(/\r\n|\r|\n/);

/** Orders alike in every locale, which keeps prompts byte for byte the same. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : nouns}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const isHeaderSafe = (text: string): boolean => /^[ -~]*$/.test(text);

export const isWebUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Any text as one word of a shell command. */
export const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
