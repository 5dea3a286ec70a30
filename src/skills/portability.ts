import { parse } from 'yaml';
import { hasUtf8Mark } from './encoding.ts';
import { MISREAD, SKIPPED } from './fences.ts';
import { applyLinesFix } from './line-edits.ts';
import { MAX_DESCRIPTION, readSkillFile } from './parse.ts';
import { baseName, folderOf } from './paths.ts';
import type { Skill } from './skill.ts';
import { checkSpecification } from './specification.ts';
import { decodeText, encodeText, isUtf16 } from './text.ts';
import { isMapping } from './yaml.ts';

const MAX_FIXES = 50;

/** `differs` means that the skill loads, but not as it does here. */
export interface Verdict {
  status: 'ok' | 'differs' | 'rejected';
  reasons: string[];
}

export interface Portability {
  deepagents: Verdict;
  specification: Verdict;
  /** Whether `makePortable` would change anything. */
  fixable: boolean;
}

export interface PortableFile {
  path: string;
  bytes: Uint8Array;
  /** What was wrong, one sentence for each fix. Without any, `bytes` are the ones given. */
  applied: string[];
}

type Entry = Pick<Skill, 'name' | 'description' | 'includeTools'>;

/** What deepagents 1.18 for JavaScript puts in its catalog for this file, if anything. */
export function readAsDeepagents(path: string, bytes: Uint8Array): Entry | undefined {
  if (baseName(path) !== 'SKILL.md' || isUtf16(bytes)) return undefined;
  const lines = decodeText(bytes).split('\n');
  const isFence = (line: string): boolean => line.trimEnd() === '---';
  const close = lines.findIndex((line, at) => at > 1 && isFence(line));
  if (!isFence(lines[0]!) || close < 0 || close === lines.length - 1) return undefined;
  try {
    // YAML parsers disagree at the edges, so this is the very one that deepagents uses.
    return toEntry(parse(lines.slice(1, close).join('\n'), { logLevel: 'error' }));
  } catch {
    return undefined;
  }
}

function toEntry(data: unknown): Entry | undefined {
  if (!isMapping(data)) return undefined;
  // It turns any value into text as JavaScript does, so a list gets commas and a mapping is lost.
  const asText = (value: unknown): string => [value].join();
  const [name, description] = [asText(data.name).trim(), asText(data.description).trim()];
  const includeTools =
    asText(isMapping(data.metadata) ? data.metadata.include_tools : '').match(/\S+/g) ?? [];
  return name && description
    ? { name, description: description.slice(0, MAX_DESCRIPTION), includeTools }
    : undefined;
}

/** What other runtimes would make of a `SKILL.md`. */
export function checkPortability(path: string, bytes: Uint8Array): Portability {
  const { value: file, problems } = readSkillFile(path, decodeText(bytes));
  // The other warnings are about files that are sound, but do not say what their author meant.
  const faults = problems
    .filter(({ severity, message }) => severity === 'error' || faultOf(message) !== message)
    .map(({ message }) => faultOf(message));
  if (isUtf16(bytes)) faults.unshift('The file is UTF-16, not UTF-8.');

  const entry = readAsDeepagents(path, bytes);
  const differences = entry && file ? compare(entry, file.skill) : faults;
  const deepagents: Verdict = {
    status: !entry ? 'rejected' : differences.length > 0 ? 'differs' : 'ok',
    reasons: entry || faults.length > 0 ? differences : ['Its YAML parser refuses the frontmatter.'],
  };

  const breaches = [...faults, ...(file ? checkSpecification(file) : []).map(({ message }) => message)];
  if ([...(file?.skill.description ?? '')].length > MAX_DESCRIPTION)
    breaches.push('The description is over 1,024 characters.');
  if (hasUtf8Mark(bytes)) breaches.unshift('A byte order mark stands before the frontmatter.');
  const specification: Verdict = { status: breaches.length > 0 ? 'rejected' : 'ok', reasons: breaches };
  return { deepagents, specification, fixable: makePortable(path, bytes, 1).applied.length > 0 };
}

const faultOf = (message: string): string => message.replace(SKIPPED, '').replace(MISREAD, '').trim();

function compare(entry: Entry, skill: Skill): string[] {
  const { name, description, includeTools } = entry;
  const reasons: string[] = [];
  if (name !== skill.name) reasons.push(`It reads the name as “${name}”.`);
  if (description !== skill.description) {
    const isCut = description.length === MAX_DESCRIPTION;
    reasons.push(
      isCut
        ? 'It cuts the description at 1,024 characters.'
        : `It reads the description as “${description}”.`,
    );
  }
  const unbound = skill.includeTools.filter((tool) => !includeTools.includes(tool));
  if (unbound.length > 0) reasons.push(`It does not bind ${unbound.join(', ')}.`);
  if (skill.hidden) reasons.push('It ignores disable-model-invocation, and lists the skill to the model.');
  return reasons;
}

/**
 * Rewrites a `SKILL.md` so that strict readers find what we find. The skill's name, description and tools
 * stay as they are, so what takes an author's judgement, such as a long description, is left alone.
 */
export function makePortable(path: string, bytes: Uint8Array, mostFixes = MAX_FIXES): PortableFile {
  let text = decodeText(bytes);
  if (!readSkillFile(path, text).value) return { path, bytes, applied: [] };
  const applied: string[] = [];
  if (isUtf16(bytes)) applied.push('The file was UTF-16, not UTF-8.');
  if (hasUtf8Mark(bytes)) applied.push('A byte order mark stood before the frontmatter.');
  if (text.includes('\r') && !text.includes('\n')) {
    text = text.replaceAll('\r', '\n');
    applied.push('The lines ended in CR alone.');
  }
  // A fix moves lines, so the file is read again after each.
  while (applied.length < mostFixes) {
    const { problems } = readSkillFile(path, text);
    const problem = problems.find(
      ({ severity, fix }) => severity === 'warning' && fix?.kind === 'replace-lines',
    );
    if (problem?.fix?.kind !== 'replace-lines') break;
    text = applyLinesFix(text, problem.fix);
    applied.push(faultOf(problem.message));
  }
  const fixed = applied.length > 0 ? encodeText(text) : bytes;
  if (baseName(path) !== 'SKILL.md') applied.push('The file was not named SKILL.md.');
  return { path: `${folderOf(path)}SKILL.md`, bytes: fixed, applied };
}
