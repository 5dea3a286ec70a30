export type Contents = Record<string, string | Uint8Array>;

/** A `SKILL.md` whose description and body carry markers that requests can be searched for. */
export function skillFile(
  name: string,
  { tools = '', description = `Use for ${name} work DESC_${name}`, body = `BODY_${name}` } = {},
) {
  const metadata = tools ? `metadata:\n  include_tools: ${tools}\n` : '';
  return `---\nname: ${name}\ndescription: ${description}\n${metadata}---\n\n# ${name}\n\n${body}\n`;
}

export const toolFile = (name: string) =>
  JSON.stringify({
    description: `Test tool ${name}`,
    input_schema: { type: 'object', properties: { query: { type: 'string' } } },
    result: `RAN_${name}`,
  });

/** `skills` maps each skill's name to its `include_tools`. */
export function workspaceOf({ agent = {}, skills = {}, tools = [], files = {} }): Contents {
  return {
    '/agent.yaml': JSON.stringify({ name: 'Test workspace', ...agent }),
    ...Object.fromEntries(
      Object.entries(skills).map(([name, bound]) => [
        `/skills/${name}/SKILL.md`,
        skillFile(name, { tools: bound }),
      ]),
    ),
    ...Object.fromEntries(tools.map((name) => [`/tools/${name}.yaml`, toolFile(name)])),
    ...files,
  };
}

export const read = (skill: string): [string, object] => [
  'read_file',
  { file_path: `/skills/${skill}/SKILL.md` },
];

/** The start of a PNG file: enough to be known as one. */
export const PNG = Uint8Array.of(
  0x89,
  0x50,
  0x4e,
  0x47,
  0x0d,
  0x0a,
  0x1a,
  0x0a,
  0,
  0,
  0,
  0x0d,
  0x49,
  0x48,
  0x44,
  0x52,
);
