import { unzipSync, zipSync } from 'fflate';

export const bytesOf = (content) =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;

export const skillText = (name, description = `Does ${name}`, more = '') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\n\n# Steps\n`;

export const symlinkTo = (target) => [bytesOf(target), { os: 3, attrs: 0o120777 << 16 }];

/** Written and read by other code than the app's own, by name without a leading slash. */
export const zipOf = (files, options?) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, file]) => [name, bytesOf(file)])), options),
  );

/** The same for a workspace's files, whose paths start with one. */
export const archiveOf = (contents) =>
  zipOf(Object.fromEntries(Object.entries(contents).map(([path, file]) => [path.slice(1), file])));

export const unzip = (bytes) => unzipSync(new Uint8Array(bytes));
