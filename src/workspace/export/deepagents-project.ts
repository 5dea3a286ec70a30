import { resolveAccess } from '../../agent/access.ts';
import type { Files } from '../../agent/files.ts';
import { restrictFiles } from '../../agent/reach.ts';
import type { AgentSettings } from '../../agent/settings.ts';
import type { ToolSpec } from '../../agent/tool.ts';
import { checkPortability, makePortable } from '../../skills/portability.ts';
import type { Parsed } from '../../skills/problem.ts';
import type { Scan } from '../../skills/skill.ts';
import { encodeText } from '../../skills/text.ts';
import { asFolderName } from '../import/find-skills.ts';
import { pacer } from '../../agent/pace.ts';
import type { PreparedExport, Remark } from './prepared.ts';
import agent from './project-template/agent.ts?raw';
import config from './project-template/config.ts?raw';
import type { Config } from './project-template/config.ts';
import main from './project-template/main.ts?raw';
import readme from './project-template/README.md?raw';
import toolsCode from './project-template/tools.ts?raw';
import { readContents, type Contents } from './write-zip.ts';

export interface ProjectSource {
  name: string;
  files: Files;
  agentFile: Parsed<AgentSettings>;
  toolFiles: ReadonlyMap<string, Parsed<ToolSpec>>;
  scan: Scan;
}

const MANIFEST = {
  private: true,
  type: 'module',
  scripts: { start: 'tsx src/main.ts', check: 'tsc' },
  dependencies: {
    '@langchain/anthropic': '1.6.12',
    '@langchain/core': '1.5.7',
    '@langchain/langgraph': '1.8.2',
    deepagents: '1.18.0',
    langchain: '1.6.16',
    tsx: '4.23.18',
  },
  devDependencies: { '@types/node': '^20.19.43', typescript: '~6.0.3' },
};

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    module: 'NodeNext',
    types: ['node'],
    strict: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ['src'],
};

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The code is the same for every workspace. What a person wrote goes into `agent.json`, as data. */
export async function prepareProject(
  source: ProjectSource,
  withFixes: boolean,
  signal?: AbortSignal,
): Promise<PreparedExport> {
  const settings = source.agentFile.value;
  // With the defaults in its place, the project would have no roles and offer every tool.
  if (!settings) throw new Error('agent.yaml cannot be read. Fix it first.');
  const specs = [...source.toolFiles.values()].flatMap(({ value }) => value ?? []);
  const reachable = restrictFiles(source.files, settings.sources);
  const stored = await readContents(reachable, [...reachable.entries.values()]);
  const fixes: Remark[] = [];
  const warnings = [...leftOut(source), ...warningsAbout(settings, specs)];
  const pace = pacer(signal);

  for (const { name: about, path } of source.scan.skills) {
    await pace();
    const bytes = stored.get(path);
    if (!bytes) continue;
    const portable = makePortable(path, bytes);
    const file = withFixes ? portable : { path, bytes };
    stored.delete(path);
    stored.set(file.path, file.bytes);
    const { status, reasons } = checkPortability(file.path, file.bytes).deepagents;
    const lead =
      status === 'rejected' ? 'deepagents will skip this skill.' : 'deepagents reads it differently.';
    if (status !== 'ok') warnings.push({ about, text: [lead, ...reasons].join(' ') });
    fixes.push(...portable.applied.map((text) => ({ about, text })));
  }

  const name = asFolderName(source.name).toLowerCase();
  const texts = {
    'README.md': readme,
    '.gitignore': 'node_modules\n',
    'package.json': asJson(MANIFEST),
    'tsconfig.json': asJson(TSCONFIG),
    'agent.json': asJson(await configOf(settings, specs)),
    'src/agent.ts': agent,
    'src/config.ts': config,
    'src/main.ts': main,
    'src/tools.ts': toolsCode,
    'files/scratch/.gitkeep': '',
  };
  const contents: Contents = new Map();
  for (const [path, text] of Object.entries(texts)) contents.set(`/${name}/${path}`, encodeText(text));
  for (const [path, bytes] of stored) contents.set(`/${name}/files${path}`, bytes);
  return { fileName: `${name}-deepagents.zip`, contents, fixes, warnings };
}

async function configOf(settings: AgentSettings, tools: readonly ToolSpec[]): Promise<Config> {
  const { model, instructions, sources, role } = settings;
  const names = tools.map(({ definition }) => definition.name);
  const known = new Map(names.map((name) => [name, {}]));
  const { labels, always } = await resolveAccess(settings, {}, known);
  const roles: [string, string[]][] = [];
  for (const [name, rules] of settings.roles) {
    const { denied } = await resolveAccess(settings, rules, known);
    roles.push([name, names.filter((tool) => !denied.includes(tool))]);
  }
  return {
    format: 1,
    model,
    instructions,
    sources,
    always,
    labels: Object.fromEntries(labels),
    roles: Object.fromEntries(roles),
    role,
    tools: tools.map(({ definition, cases, answer }) => ({ ...definition, cases, answer })),
  };
}

const leftOut = ({ toolFiles, scan }: ProjectSource): Remark[] =>
  [
    ...[...toolFiles].flatMap(([path, { value }]) => (value ? [] : [path])),
    ...scan.candidates.flatMap(({ path, status }) => (status === 'skipped' ? [path] : [])),
  ].map((about) => ({ about, text: 'It does not load here, so do not count on it there.' }));

function warningsAbout(settings: AgentSettings, tools: readonly ToolSpec[]): Remark[] {
  const warnings: Remark[] = [];
  const warn = (about: string, text: string): number => warnings.push({ about, text });
  for (const { definition, cases, answer } of tools) {
    if ([answer, ...cases.map(({ answer }) => answer)].some((each) => 'run' in each)) {
      warn(
        definition.name,
        'It runs a command in the sandbox. In the project it fails until you implement it.',
      );
    }
    if (definition.name === 'task') warn('task', 'deepagents has a tool of this name. Rename yours.');
  }
  if (settings.disclosure !== 'progressive') {
    warn(
      'agent.yaml',
      `deepagents has no disclosure: ${settings.disclosure}, so it discloses progressively.`,
    );
  }
  if (!settings.model.startsWith('claude')) {
    warn(
      'agent.yaml',
      `The project calls Anthropic’s API. For ${settings.model}, change the model in src/agent.ts.`,
    );
  }
  return warnings;
}
