import { FAILSAFE_SCHEMA } from 'js-yaml';
import { stringify } from 'yaml';
import { entriesAt, type Files } from '../../agent/files.ts';
import { readSkillFile } from '../../skills/parse.ts';
import { baseName, folderOf } from '../../skills/paths.ts';
import { checkPortability, makePortable, type PortableFile } from '../../skills/portability.ts';
import { SPECIFIED_KEYS } from '../../skills/specification.ts';
import { decodeText, encodeText } from '../../skills/text.ts';
import { isMapping, readYaml } from '../../skills/yaml.ts';
import { asFolderName } from '../import/find-skills.ts';
import type { PreparedExport } from './prepared.ts';
import { readContents, type Contents } from './write-zip.ts';

/** Without its last key, a skill meant for people alone would be handed to the model. */
const KEPT_KEYS = [...SPECIFIED_KEYS, 'disable-model-invocation'];

/** One skill as Claude takes it: a single folder, named like the skill, at the root of the zip. */
export async function prepareSkill(files: Files, path: string, withFixes: boolean): Promise<PreparedExport> {
  const folder = folderOf(path);
  const stored = await readContents(files, entriesAt(files, folder));
  const bytes = stored.get(path);
  if (!bytes) throw new Error(`${path} is no longer there.`);
  stored.delete(path);

  const skill = readSkillFile(path, decodeText(bytes)).value?.skill;
  const name = asFolderName(skill?.name ?? baseName(folder));
  const moved = (from: string): string => `/${name}/${from.slice(folder.length)}`;
  const portable = keepToSpecifiedKeys(makePortable(path, bytes));
  const main = withFixes ? portable : { path, bytes };
  const contents: Contents = new Map([[moved(main.path), main.bytes]]);
  for (const [from, resource] of stored) if (!contents.has(moved(from))) contents.set(moved(from), resource);

  const warnings = checkPortability(moved(main.path), main.bytes).specification.reasons;
  if (/[<>]/.test(skill?.description ?? ''))
    warnings.push('Claude’s validator refuses < and > in a description.');
  if (skill?.includeTools.length)
    warnings.push(`The zip holds no tools, so ${skill.includeTools.join(', ')} stay here.`);
  return {
    fileName: `${name}.zip`,
    contents,
    fixes: portable.applied.map((text) => ({ about: name, text })),
    warnings: warnings.map((text) => ({ about: name, text })),
  };
}

/** Claude's validator refuses keys that the specification lacks. Under `metadata` they are kept, but inert. */
function keepToSpecifiedKeys(file: PortableFile): PortableFile {
  const { value } = readSkillFile(file.path, decodeText(file.bytes));
  // Every scalar is read as text, so that `version: 1.10` does not become 1.1.
  const written = value && readYaml(value.sections.yaml.join('\n'), FAILSAFE_SCHEMA).value?.data;
  if (!value || !isMapping(written)) return file;
  const pairs = Object.entries(written);
  const extra = pairs.filter(([key]) => !KEPT_KEYS.includes(key));
  if (extra.length === 0) return file;

  const asText = extra.map(([key, item]) => [key, typeof item === 'string' ? item : JSON.stringify(item)]);
  const data = {
    ...Object.fromEntries(pairs.filter(([key]) => KEPT_KEYS.includes(key))),
    metadata: {
      ...Object.fromEntries(asText),
      ...(isMapping(written.metadata) && written.metadata),
    } as unknown,
  };
  const keys = extra.map(([key]) => key).join(', ');
  return {
    path: file.path,
    bytes: encodeText(
      `---\n${stringify(data, { lineWidth: 0, singleQuote: true, version: '1.1' })}---\n${value.sections.body}`,
    ),
    applied: [
      ...file.applied,
      `Claude’s validator refuses extra keys. These move under metadata, and stop working: ${keys}.`,
    ],
  };
}
