import { isSkillFile } from '../../skills/paths.ts';
import { bestMatch, keywordsOf } from './keywords.ts';
import { phrasesFor, type Phrases } from './phrases.ts';
import { wasRefused, type Done, type ListedSkill, type Situation } from './situation.ts';

const EXCERPT_CHARS = 480;
const MOST_NAMES = 8;

/** Code spans and blocks keep text from files and tools from being read as Markdown. */
const code = (text: string): string => `\`${text.replace(/[`\s]+/g, ' ')}\``;

function block(text: string): string {
  const excerpt = text.trim().replaceAll('```', "'''");
  return `\`\`\`\n${excerpt.slice(0, EXCERPT_CHARS).toWellFormed()}${excerpt.length > EXCERPT_CHARS ? '…' : ''}\n\`\`\``;
}

function describe(call: Done, message: string, say: Phrases): string {
  const { name, input, result, failed } = call;
  if (wasRefused(call)) return say.refused(code(name));
  if (failed) return `${say.failed(code(name))}\n${block(result)}`;
  if (name !== 'read_file') return `${say.returned(code(name))}\n${block(result)}`;
  const path = String(input.file_path);
  const passages = isSkillFile(path) ? [] : result.split(/\n\n+/).filter((text) => !/^#.*$/.test(text));
  const closest = bestMatch(message, passages, keywordsOf);
  return say.read(code(path)) + (closest ? ` ${say.closest}\n${block(closest)}` : '');
}

/** The offline model cannot write an answer, so it says what it did and quotes what came back. */
export function report({ message, done, pinned, skills }: Situation, skill?: ListedSkill): string {
  const say = phrasesFor(message);
  if (!skill && done.length === 0) {
    const names = skills.slice(0, MOST_NAMES).map(({ name }) => code(name));
    const catalog =
      names.length > 0 ? say.catalog(names.join(', '), skills.length - names.length) : say.emptyCatalog;
    return `${say.noMatch} ${catalog}`;
  }
  const justRead = done.some(({ input }) => input.file_path === skill?.path);
  const opening = skill
    ? say[pinned.includes(skill) ? 'pinned' : justRead ? 'matched' : 'known'](code(skill.name))
    : say.noSkill;
  return [opening, ...done.map((call) => describe(call, message, say))].join('\n\n');
}
