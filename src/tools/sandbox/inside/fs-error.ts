/** The words are Node's; the numbers are Emscripten's. */
const ERRORS = {
  EEXIST: ['file already exists', 20],
  EINVAL: ['invalid argument', 28],
  EISDIR: ['illegal operation on a directory', 31],
  ENAMETOOLONG: ['name too long', 37],
  ENOENT: ['no such file or directory', 44],
  ENOSPC: ['no space left on device', 51],
  ENOTDIR: ['not a directory', 54],
  ENOTEMPTY: ['directory not empty', 55],
  ENOTSUP: ['links are not supported in the browser', 138],
} as const;

export class FsError extends Error {
  readonly errno: number;

  constructor(
    readonly code: keyof typeof ERRORS,
    syscall: string,
    readonly path = '',
  ) {
    super(`${code}: ${ERRORS[code][0]}, ${syscall}${path && ` '${path}'`}`);
    this.errno = ERRORS[code][1];
  }
}
