const STOP_WORDS = new Set(
  `a about an and any are as at be before by can could did do does for from get give had has have how i in is it its just me
  my need not now of on or our please should so some tell than that the their them then there these they this to up us use
  used user using want was we what when where which who why will with would you your`.split(/\s+/),
);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu;

const stem = (word: string): string =>
  (word.length > 4 ? word.replace(/(ing|ed|es|e|s)$/, '') : word.replace(/s$/, '')).slice(0, 7);

/** Word stems; and, for scripts that are written without spaces, every pair of neighbouring characters. */
export function keywordsOf(text: string): Set<string> {
  const folded = text.normalize('NFKC').toLowerCase();
  const words = folded.replace(UNSPACED, ' ').match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  const pairs = (folded.match(UNSPACED) ?? []).flatMap((run) =>
    [...run].slice(1).map((_, at) => run.slice(at, at + 2)),
  );
  return new Set([...words.filter((word) => !STOP_WORDS.has(word)).map(stem), ...pairs]);
}

/** The item that shares the most keywords with `query`. A keyword counts for less the more items have it. */
export function bestMatch<Item>(
  query: string,
  items: readonly Item[],
  keywords: (item: Item) => ReadonlySet<string>,
): Item | undefined {
  const sets = items.map(keywords);
  const weights = [...keywordsOf(query)].map((word) => ({
    word,
    weight: 1 / sets.filter((set) => set.has(word)).length,
  }));
  const scores = sets.map((set) =>
    weights.reduce((sum, { word, weight }) => sum + (set.has(word) ? weight : 0), 0),
  );
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best > 0 ? items[scores.indexOf(best)] : undefined;
}
