import { baseName, folderOf, resolvePath } from './paths.ts';
import { replaceLines, type Problem } from './problem.ts';
import { splitLines } from './text.ts';

const LINK = /\]\((?:<([^<>]{1,300})>|([^()\s]{1,300}))(?: "[^"]{0,300}")?\)/g;
/** A path in one of the folders that the specification gives to a skill, named in running text. */
const MENTION =
  /(?<=^|[\s`"'(*])(?:\.\/)?(?:references|scripts|assets)\/[\p{L}\p{N}_./-]{1,200}\.[a-z]\w*(?![\w*{<[/-])/giu;
const CAN_BE_WRITTEN = /\.(md|txt|csv|json|ya?ml|py|sh|[jt]s|html)$/i;

interface Link {
  written: string;
  /** The full path that `written` stands for, from `folder`. */
  target: string;
  folder: string;
  line: number;
  /** The text of that line. */
  source: string;
}

/** Files that Markdown points to, but that are not there. `paths` are those of the whole workspace. */
export function checkLinks(path: string, text: string, paths: ReadonlyMap<string, unknown>): Problem[] {
  const folder = folderOf(path);
  const problems: Problem[] = [];
  const checked = new Set<string>();
  let fence: string | undefined;

  for (const [index, line] of splitLines(text).entries()) {
    const marks = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marks && (!fence || (marks.startsWith(fence) && line.trim() === marks)))
      fence = fence ? undefined : marks;
    if (fence) continue;

    const links = [...line.replace(/`[^`]*`/g, '').matchAll(LINK)].map(
      ([, spaced, plain]) => (spaced ?? plain)!,
    );
    const mentions = line.replace(LINK, '').match(MENTION) ?? [];
    for (const written of [...links, ...mentions]) {
      if (/^([a-z][\w+.-]*:|[#/])|[{}$*]/i.test(written)) continue;
      const target = resolvePath(unescapeUrl(written.replace(/[#?].*/, '')), folder);
      if (checked.has(target) || paths.has(target) || !baseName(target).includes('.')) continue;
      if (checked.add(target).size > 100) return problems;
      problems.push(describeMissing({ written, target, folder, line: index + 1, source: line }, paths));
    }
  }
  return problems;
}

const unescapeUrl = (text: string): string =>
  new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get('_')!;

function describeMissing(
  { written, target, folder, line, source }: Link,
  paths: ReadonlyMap<string, unknown>,
): Problem {
  const loosely = (path: string): string => path.normalize().toLowerCase();
  const wanted = loosely(target);
  const near = [...paths.keys()].find((path) => path.startsWith(folder) && loosely(path) === wanted);
  if (near) {
    const spelt = near.slice(-written.replace(/^(\.\.?\/)+/, '').length);
    const fixed = source.replaceAll(written, () => written.slice(0, written.length - spelt.length) + spelt);
    const isSafe = loosely(fixed) === loosely(source);
    const message = `${written} is spelt ${near} here, and paths are case-sensitive.`;
    const fix = isSafe ? replaceLines('Match the spelling', line, line, [fixed]) : undefined;
    return { severity: 'warning', line, message, fix };
  }
  const message = `${written} does not exist, so the model could not read it.`;
  const label = `Create ${baseName(target)}`;
  const fix = CAN_BE_WRITTEN.test(target)
    ? ({ kind: 'create-file', label, path: target, text: '' } as const)
    : undefined;
  return { severity: 'warning', line, message, fix };
}
