const MAX_LENGTH = 300;
const MAX_STARS = 6;

export type Matcher = (text: string) => boolean;

/** Globs become regular expressions, whose worst case grows with every star, so runaway ones are refused. */
export async function compileGlob(pattern: string): Promise<Matcher> {
  if (!/[*?[{]/.test(pattern)) return (text) => text === pattern;
  if (pattern.length > MAX_LENGTH || (pattern.match(/\*+|\{/g) ?? []).length > MAX_STARS) {
    throw new Error(`A glob can have at most ${MAX_LENGTH} characters and ${MAX_STARS} wildcards.`);
  }
  const { default: picomatch } = await import('picomatch/posix');
  const matches = picomatch(pattern.replace(/[()+|]/g, '[$&]'), {
    dot: true,
    noextglob: true,
    nonegate: true,
  });
  return (text) => matches(text);
}
