import type { Files } from '../../agent/files.ts';
import { ARCHIVE_COMMENT } from '../archive-format.ts';
import { asFolderName } from '../import/find-skills.ts';
import { MAX_MEGABYTES, totalSize } from '../import/incoming.ts';
import { readContents, type Contents } from './write-zip.ts';

/** An export before it is zipped, so that what it changes and lacks can be shown first. */
export interface PreparedExport {
  fileName: string;
  contents: Contents;
  comment?: string;
  /** What the portability fixes put right. Only the exported copies change. */
  fixes: Remark[];
  /** What will not work, or will work differently, where this is going. */
  warnings: Remark[];
}

export interface Remark {
  about: string;
  text: string;
}

/** Every file, byte for byte. */
export async function prepareWorkspace(files: Files, name: string): Promise<PreparedExport> {
  const entries = [...files.entries.values()];
  const contents = await readContents(files, entries);
  const text = `One import takes at most ${MAX_MEGABYTES} MB. To bring this back, unpack it and import it in parts.`;
  return {
    fileName: `${asFolderName(name)}.zip`,
    contents,
    comment: ARCHIVE_COMMENT,
    fixes: [],
    warnings: totalSize(entries) > MAX_MEGABYTES * 2 ** 20 ? [{ about: name, text }] : [],
  };
}
