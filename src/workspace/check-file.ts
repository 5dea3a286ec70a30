// Everything that the editor says about a file. A scan needs only the parsers, so this loads later.
import { findNameFault } from '../agent/tool-schema.ts';
import { AGENT_FILE } from '../agent/settings.ts';
import { BUILT_IN_TOOLS } from '../agent/tool.ts';
import { namesIn, setIncludeTools } from '../skills/include-tools.ts';
import { checkLinks } from '../skills/links.ts';
import { readSkillFile, type SkillFile } from '../skills/parse.ts';
import { isSkillFile } from '../skills/paths.ts';
import { replaceLines, type Problem } from '../skills/problem.ts';
import { checkSpecification } from '../skills/specification.ts';
import { splitLines } from '../skills/text.ts';
import { isMapping, readYaml, type YamlPath } from '../skills/yaml.ts';
import { parseAgentFile } from './agent-file.ts';
import { createToolFix, toolPath } from './templates.ts';
import { isToolFile, parseToolFile } from './tool-file.ts';

const MAX_BODY_LINES = 500;
const MAX_PROBLEMS = 100;
const SEVERITIES = ['error', 'warning', 'info'];

/** What else the workspace holds. */
export interface Surroundings {
  paths: ReadonlyMap<string, unknown>;
  /** Without the built-in ones. */
  tools: ReadonlySet<string>;
  /** Each label with the tools that it stands for. */
  labels: ReadonlyMap<string, readonly string[]>;
}

/** The worst problems come first. */
export function checkFile(path: string, text: string, around: Surroundings): Problem[] {
  const rank = ({ severity }: Problem): number => SEVERITIES.indexOf(severity);
  return findProblems(path, text, around)
    .sort((a, b) => rank(a) - rank(b) || a.line - b.line)
    .slice(0, MAX_PROBLEMS);
}

function findProblems(path: string, text: string, around: Surroundings): Problem[] {
  if (path === AGENT_FILE) return checkAgentFile(text, around);
  if (isToolFile(path)) return parseToolFile(path, text).problems;
  if (!isSkillFile(path)) return [];
  const { value: file, problems } = readSkillFile(path, text);
  if (!file) return problems;
  const further = [checkSpecification(file), checkBinding(file, around), checkBody(file)];
  return [problems, ...further, checkLinks(path, text, around.paths)].flat();
}

function checkBody({ sections: { body, bodyLine } }: SkillFile): Problem[] {
  if (!body.trim()) {
    return [
      {
        severity: 'info',
        line: bodyLine - 1,
        message: 'There are no instructions below the frontmatter yet.',
      },
    ];
  }
  const { length } = splitLines(body);
  if (length <= MAX_BODY_LINES) return [];
  const message =
    `The instructions run to ${length.toLocaleString('en')} lines. Keep them under 500, ` +
    'and move detail into files that are read when needed.';
  return [{ severity: 'warning', line: bodyLine + MAX_BODY_LINES, message }];
}

function checkBinding({ skill, sections, frontmatter }: SkillFile, around: Surroundings): Problem[] {
  const { data, lineOf, spanOf } = frontmatter;
  const problems = skill.includeTools.flatMap((entry) =>
    checkEntry(entry, skill.lines.includeTools!, around),
  );

  const metadata = isMapping(data.metadata) ? data.metadata : {};
  const isLike = (key: string): boolean => /^included?[-_]?tools?$/i.test(key);
  const stray = Object.keys(data).find(isLike);
  const misspelt = 'include_tools' in metadata ? undefined : Object.keys(metadata).find(isLike);
  if (stray) {
    const [first, last] = spanOf([stray]);
    const names = [...new Set([...skill.includeTools, ...namesIn(data[stray])])];
    const isCopied = names.length === skill.includeTools.length;
    const fix = isCopied
      ? replaceLines('Remove it', first, last, [])
      : setIncludeTools('Bind these tools', sections, frontmatter, names);
    const message = `${stray} binds nothing here. It belongs under metadata, as include_tools.`;
    problems.push({ severity: 'warning', line: first, message, fix });
  }
  if (misspelt) {
    const line = lineOf(['metadata', misspelt]);
    const fixed = sections.yaml[line - sections.yamlLine]!.replace(misspelt, 'include_tools');
    const fix = replaceLines('Write include_tools', line, line, [fixed]);
    problems.push({
      severity: 'warning',
      line,
      message: `${misspelt} binds nothing: the key is include_tools.`,
      fix,
    });
  }
  return problems;
}

/** An entry that should name a tool or a label. */
function checkEntry(entry: string, line: number, { paths, tools, labels }: Surroundings): Problem[] {
  const warn = (message: string, fix?: Problem['fix']): Problem[] => [
    { severity: 'warning', line, message, fix },
  ];
  if (tools.has(entry) || labels.get(entry)?.length) return [];
  if (BUILT_IN_TOOLS.includes(entry))
    return warn(`${entry} is built in, so it is always offered and naming it has no effect.`);
  if (labels.has(entry)) return warn(`The label ${entry} matches no tool.`);
  if (paths.has(toolPath(entry))) return warn(`${toolPath(entry)} has an error, so ${entry} is not offered.`);
  return warn(`No tool or label is named ${entry}.`, findNameFault(entry) ? undefined : createToolFix(entry));
}

function checkAgentFile(text: string, around: Surroundings): Problem[] {
  const { value: settings, problems } = parseAgentFile(text);
  if (!settings) return problems;
  const { lineOf } = readYaml(text).value!;
  const check = (at: YamlPath, entries: readonly string[] = []): Problem[] =>
    entries
      .slice(0, MAX_PROBLEMS)
      .flatMap((entry, index) =>
        /[*?[{]/.test(entry) ? [] : checkEntry(entry, lineOf([...at, index]), around),
      );

  const paths = [...around.paths.keys()];
  const emptySources = settings.sources.flatMap((source, index): Problem[] =>
    paths.some((path) => path.startsWith(source))
      ? []
      : [{ severity: 'info', line: lineOf(['sources', index]), message: `${source} holds no files.` }],
  );
  return [
    ...problems,
    ...emptySources,
    ...check(['tools'], settings.tools),
    ...[...settings.labels].flatMap(([label, entries]) => check(['labels', label], entries)),
    ...[...settings.roles].flatMap(([role, { allow, deny }]) => [
      ...check(['roles', role, 'allow'], allow),
      ...check(['roles', role, 'deny'], deny),
    ]),
  ];
}
