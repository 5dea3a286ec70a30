const STOP_WORDS = new Set(
  `a about an and any are as ask asked at be before by can could did do does for from get give had has have how i in is it its
  just me my need not now of on or our please should so some such tell than that the their them then there these they this to
  up us use used user using want was we what when where which who why will with would you your`.split(/\s+/),
);
/** Chinese words that say nothing of the topic. They are cut out first, so that no pair spans them. */
const CHINESE_STOP_WORDS =
  /我们|你们|他们|什么|怎么|如何|多少|一下|一个|这个|那个|可以|需要|用户|使用|用于|帮我|请问|[的了吗呢吧]/g;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+/gu;

const stem = (word: string): string =>
  (word.length > 4 ? word.replace(/(ing|ed|es|e|s)$/, '') : word.replace(/s$/, '')).slice(0, 7);

/** Blanks out scripts that are written without spaces, which leaves the words and names between them. */
export const spacedPartOf = (text: string): string => text.replace(UNSPACED, ' ');

/** Word stems; and, for scripts that are written without spaces, every pair of neighbouring characters. */
export function keywordsOf(text: string): Set<string> {
  const folded = text.normalize('NFKC').toLowerCase().replace(CHINESE_STOP_WORDS, ' ');
  const words = spacedPartOf(folded).match(/[\p{L}\p{M}\p{N}]{2,}/gu) ?? [];
  const pairs = (folded.match(UNSPACED) ?? []).flatMap((run) => {
    const characters = [...run];
    return characters.slice(1).map((second, at) => characters[at] + second);
  });
  return new Set([...words.filter((word) => !STOP_WORDS.has(word)).map(stem), ...pairs]);
}

/** The item that shares the most keywords with `query`. A keyword counts for less the more items have it. */
export function bestMatch<Item>(
  query: string,
  items: readonly Item[],
  keywords: (item: Item) => ReadonlySet<string>,
): Item | undefined {
  const wanted = keywordsOf(query);
  const shared = items.map((item) => [...keywords(item)].filter((word) => wanted.has(word)));
  const counts = new Map<string, number>();
  for (const word of shared.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const scores = shared.map((words) => words.reduce((sum, word) => sum + 1 / counts.get(word)!, 0));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best > 0 ? items[scores.indexOf(best)] : undefined;
}
