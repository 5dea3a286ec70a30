import { TOOLS_FOLDER } from '../agent/settings.ts';
import type { Fix } from '../skills/problem.ts';

/** Plain where YAML would read it back as the same text. */
const scalar = (text: string): string =>
  /^\p{L}[\p{L}\p{N} .,’-]*$/u.test(text) && !/^(true|false|null)$/i.test(text) ? text : JSON.stringify(text);

export const skillText = (name: string, description: string): string => `---
name: ${scalar(name)}
description: ${scalar(description)}
---

# ${name.replaceAll('-', ' ').replace(/^./u, (first) => first.toUpperCase())}

## Steps

1. Say what to do first.
2. Say what to do next.

## Output

Describe what a good answer looks like.
`;

export const mockToolText = (
  description = 'Say what this tool does and when to call it.',
): string => `description: ${scalar(description)}
input_schema:
  type: object
  properties:
    query: { type: string, description: What to look up. }
# The first case whose \`when\` matches the input answers.
cases:
  - when: { query: example }
    result: { id: 1, title: An example result }
# Otherwise this does. Use \`error:\` to fail, or \`run:\` for a sandbox command.
result: Nothing found.
`;

export const toolPath = (name: string): string => `${TOOLS_FOLDER}${name}.yaml`;

export const createToolFix = (name: string): Fix => ({
  kind: 'create-file',
  label: `Create the tool ${name}`,
  path: toolPath(name),
  text: mockToolText(),
});
