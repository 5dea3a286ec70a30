import type { Sections } from './fences.ts';
import { textOf, type Frontmatter } from './frontmatter.ts';
import { replaceLines, type Fix } from './problem.ts';
import { isMapping } from './yaml.ts';

export const INCLUDE_TOOLS = ['metadata', 'include_tools'];

/** The names in a list, or in text with spaces or commas between them. */
export const namesIn = (value: unknown): string[] =>
  [value].flat().flatMap((item) => textOf(item).match(/[^\s,，]+/g) ?? []);

/** The fix that makes `metadata.include_tools` hold exactly `names`, and leaves other metadata as it is. */
export function setIncludeTools(
  label: string,
  sections: Sections,
  frontmatter: Frontmatter,
  names: string[],
): Fix {
  const { data, lineOf, spanOf } = frontmatter;
  const { yaml, yamlLine } = sections;
  const indentAt = (line: number): string => /^\s*/.exec(yaml[line - yamlLine] ?? '')![0];
  const value = names.join(' ');
  const entry = `include_tools: ${/^[a-z_][\w -]*$/i.test(value) ? value : JSON.stringify(value)}`;
  const top = indentAt(lineOf(['description']));
  const end = yamlLine + yaml.length;
  if (!('metadata' in data))
    return replaceLines(label, end, end - 1, [`${top}metadata:`, `${top}  ${entry}`]);

  const metadata = isMapping(data.metadata) ? data.metadata : {};
  const [first, last] = spanOf(['metadata']);
  const [firstKey] = Object.keys(metadata);
  if (
    firstKey === undefined ||
    /metadata\W*\{/.test(yaml.slice(first - yamlLine, first - yamlLine + 2).join(''))
  ) {
    const others = Object.entries(metadata).filter(([key]) => key !== 'include_tools');
    const entries = [...others.map((pair) => pair.map((part) => JSON.stringify(part)).join(': ')), entry];
    return replaceLines(label, first, last, [`${top}metadata:`, ...entries.map((line) => `${top}  ${line}`)]);
  }
  const span: [number, number] = 'include_tools' in metadata ? spanOf(INCLUDE_TOOLS) : [last + 1, last];
  return replaceLines(label, ...span, [indentAt(lineOf(['metadata', firstKey])) + entry]);
}
