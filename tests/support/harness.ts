import type { Host } from '../../src/agent/agent.ts';
import { MemoryFiles, writesOf } from '../../src/agent/memory-files.ts';
import { applySkills } from '../../src/agent/skills-middleware.ts';
import { Thread } from '../../src/agent/thread.ts';
import { connectModel } from '../../src/models/connect.ts';
import { DEFAULT_FACTS, setupOf } from '../../src/models/facts.ts';
import { scriptedModel, type Step } from '../../src/models/scripted.ts';
import { agentLoader } from '../../src/runtime/assemble.ts';
import { sendMessage } from '../../src/runtime/send.ts';
import { SnapshotReader } from '../../src/runtime/snapshot.ts';
import { KEY } from './fake-api.ts';
import type { Contents } from './workspaces.ts';

/** The real loop on files in memory. The model is scripted, unless `api` is a fake to call or 'offline'. */
export async function harness(contents: Contents, api?) {
  const files = await MemoryFiles.from(contents);
  const reader = new SnapshotReader(files);
  const steps: Step[] = api?.replies ?? [];
  const endpoint = api?.url && { baseUrl: api.url, apiKey: KEY };
  const connect = (id: string) =>
    api
      ? connectModel(DEFAULT_FACTS(id), { anthropic: endpoint, openai: endpoint })
      : scriptedModel(setupOf(DEFAULT_FACTS(id)), steps);
  const run = {
    files,
    reader,
    thread: new Thread(),
    options: { connect },
    host: { loadAgent: agentLoader(reader, () => run.options), signal: new AbortController().signal } as Host,
    send(text: string, ...replies) {
      steps.push(...replies);
      return sendMessage(run.thread, text, run.host);
    },
    refresh: async () => applySkills(run.thread, await run.host.loadAgent(), true),
    write: (changes: Contents) => files.commit(writesOf(changes)),
    /** As the pickers by the message box do. */
    choose({ model, role }: { model?: string; role?: string }) {
      run.options = {
        ...run.options,
        ...(role && { role }),
        ...(model && { connect: () => connect(model) }),
      };
    },
    events: (type: string) => run.thread.events.filter((event) => event.type === type),
  };
  return run;
}
