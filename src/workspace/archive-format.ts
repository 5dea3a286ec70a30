// A workspace archive is a plain zip of the workspace's files. Its comment gives the format's version.

export const ARCHIVE_VERSION = 1;
export const ARCHIVE_COMMENT = `Skillscope workspace, format ${ARCHIVE_VERSION}`;

export const archiveVersionOf = (comment: string): number | undefined =>
  Number(/^Skillscope workspace, format (\d+)/.exec(comment)?.[1]) || undefined;

/** What a zip can hold without its 64-bit extension, rounded down. */
export const MAX_FILES = 65_000;
