import type { Media } from '../agent/tool.ts';

export const MAX_MEDIA_BYTES = 3_750_000;

/** What a model can look at, by file extension. */
export const MEDIA_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['pdf', 'application/pdf'],
]);

/** An API refuses every later request of a thread that holds a mislabelled image, so the bytes decide. */
export async function toMedia(bytes: Uint8Array): Promise<Media | undefined> {
  if (bytes.length > MAX_MEDIA_BYTES) return undefined;
  const [{ filetypemime }, { toBase64 }] = await Promise.all([
    import('magic-bytes.js'),
    import('@exodus/bytes/base64.js'),
  ]);
  const mediaType = filetypemime(bytes).find((type) => [...MEDIA_TYPES.values()].includes(type));
  return mediaType ? { mediaType, base64: toBase64(bytes) } : undefined;
}
