import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { startThread } from './agent.ts';

const { values, positionals } = parseArgs({ options: { role: { type: 'string' } }, allowPositionals: true });

if (!process.env.ANTHROPIC_API_KEY) {
  console.error('Set ANTHROPIC_API_KEY first.');
  process.exit(1);
}

const send = startThread(values.role);
if (positionals.length > 0) {
  console.log(await send(positionals.join(' ')));
} else {
  console.error('Type a message and press Enter. Ctrl+D ends.');
  for await (const line of createInterface({ input: process.stdin })) {
    if (line.trim()) console.log(await send(line));
  }
}
