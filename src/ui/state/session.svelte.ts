import type { Agent, Host } from '../../agent/agent.ts';
import type { ThreadEvent } from '../../agent/events.ts';
import type { Thread } from '../../agent/thread.ts';
import { viewOf, type ThreadView } from '../../analysis/thread-view.ts';
import { groupOf, newThreadInfo, ThreadLog } from '../../runtime/thread-log.ts';
import type { ThreadInfo } from '../../workspace/store.ts';
import { saveEdits } from '../editor/pending-edits.ts';
import { Choices } from './choices.svelte.ts';
import { loadEngine, type Engine } from './engine.ts';
import { mcp } from './mcp.svelte.ts';
import { Permissions } from './permissions.svelte.ts';
import { preferences } from './preferences.svelte.ts';
import { remember } from './remembered.ts';
import { toasts } from './toasts.svelte.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

/** Events are drawn once the loop pauses, which is while it waits for the model, so drawing holds up no request. */
const PAUSE_MS = 30;
/** A loop that never pauses is drawn this often all the same. */
const LONGEST_WAIT_MS = 300;

/** The open thread, and the turn that may be running in it. */
export class Session {
  readonly choices: Choices;
  readonly permissions = new Permissions();
  #log: ThreadLog;
  /** The thread as last drawn. Drawing trails the loop, so that it never holds up a request. */
  #drawn: { length: number; draft: string; saveError?: unknown } = $state.raw({ length: 0, draft: '' });
  #length = $derived(this.#drawn.length);
  #draft = '';
  #pauseTimer?: ReturnType<typeof setTimeout>;
  #drawTimer?: ReturnType<typeof setTimeout>;
  #turn = $state.raw<AbortController>();
  #refreshWanted = false;
  #agentLoader?: () => Promise<Agent>;
  readonly #unsubscribe: () => void;

  readonly view: ThreadView = $derived.by(() => viewOf(this.#log.thread, preferences.facts, this.#length));

  constructor(private readonly workspace: WorkspaceState) {
    this.choices = new Choices(workspace);
    this.#log = $state.raw(new ThreadLog(workspace.stored.threads));
    this.#show(this.#log);
    this.#unsubscribe = workspace.stored.threads.subscribe((id) => {
      if (id === this.info.id) this.#log.catchUp().catch(toasts.fail);
    });
  }

  get thread(): Thread {
    return this.#log.thread;
  }

  get info(): ThreadInfo {
    return this.#log.info;
  }

  /** The stored attempts of this thread's group. */
  get attempts(): ThreadInfo[] {
    return this.workspace.threads.filter((info) => groupOf(info) === groupOf(this.info));
  }

  get running(): boolean {
    return this.#turn !== undefined;
  }

  /** The text of the reply that is streaming in. */
  get draft(): string {
    return this.#drawn.draft;
  }

  get saveError(): unknown {
    return this.#drawn.saveError;
  }

  readonly loadAgent = async (): Promise<Agent> => {
    // Without the wait, a message sent just after a reload would find the MCP tools gone, and withdraw them.
    await mcp.settled(this.#turn?.signal);
    this.#agentLoader ??= (await loadEngine()).agentLoader(this.workspace.reader, () => this.choices.options);
    return this.#agentLoader();
  };

  /** Resolves to false if the message never reached the thread. */
  async send(text: string): Promise<boolean> {
    const { events } = this.thread;
    const before = events.length;
    await this.run((thread, host, { sendMessage }) => sendMessage(thread, text, host));
    return events.slice(before).some(({ type }) => type === 'message');
  }

  /** Goes on after a failure, a stop or the limit of calls. */
  resume(): Promise<void> {
    return this.run((thread, host, { runTurn }) => runTurn(thread, host));
  }

  stop(): void {
    this.#turn?.abort();
  }

  async refresh(): Promise<void> {
    if (!this.thread.state.scan)
      return toasts.show('Nothing to refresh yet: a thread scans the files at its first call.');
    this.#refreshWanted = true;
    // A running turn takes it before its next call; otherwise it happens here, as soon as the thread is free.
    await this.#write(async (thread, { applySkills }) => {
      if (this.#takeRefresh()) await applySkills(thread, await this.loadAgent(), true);
    });
  }

  /** Sends a held-back tool through the gate of a call. */
  probe(callNumber: number, name: string): Promise<void> {
    return this.#write(async (thread, { runThroughGate }) => {
      const call = thread.calls[callNumber - 1]!;
      const outcome = await runThroughGate(
        { name, input: {} },
        call,
        await this.loadAgent(),
        new AbortController(),
      );
      thread.append({ type: 'probe', call: callNumber, ...outcome });
    });
  }

  /** `events` are what the new thread starts with. It is stored once it holds a message. */
  startThread(events: readonly ThreadEvent[] = [], attempt?: ThreadInfo['attempt']): void {
    this.#show(new ThreadLog(this.workspace.stored.threads, newThreadInfo(attempt), events));
  }

  async openThread(info: ThreadInfo): Promise<void> {
    this.#show(await ThreadLog.open(this.workspace.stored.threads, info));
  }

  /** Runs one turn or several, with `Stop` on offer throughout. */
  async run(work: (thread: Thread, host: Host, engine: Engine) => Promise<unknown>): Promise<void> {
    if (this.#turn) return;
    const turn = (this.#turn = new AbortController());
    const { id } = this.info;
    const host: Host = {
      loadAgent: this.loadAgent,
      signal: turn.signal,
      ask: (permission) => this.permissions.ask(permission, id, turn.signal),
      takeRefresh: () => this.#takeRefresh(),
      onText: (delta) => {
        if (this.#turn === turn) this.#changed(this.#draft + delta);
      },
    };
    await this.#write((thread, engine) => work(thread, host, engine));
    if (this.#turn === turn) this.#turn = undefined;
  }

  close(): void {
    this.stop();
    this.#unsubscribe();
  }

  async #write(work: (thread: Thread, engine: Engine) => Promise<unknown>): Promise<void> {
    await this.#log
      .write(async (thread) => {
        await saveEdits();
        await work(thread, await loadEngine());
      })
      .catch(toasts.fail);
    this.#draw();
    this.workspace.listThreads().catch(toasts.fail);
  }

  #takeRefresh(): boolean {
    const wanted = this.#refreshWanted;
    this.#refreshWanted = false;
    return wanted;
  }

  #show(log: ThreadLog): void {
    this.stop();
    this.#turn = undefined;
    this.#refreshWanted = false;
    this.#log.onChange = undefined;
    this.#log = log;
    this.#draft = '';
    log.onChange = () => this.#changed('');
    remember(`thread.${this.workspace.id}`, log.info.id);
    this.#draw();
  }

  #changed(draft: string): void {
    this.#draft = draft;
    // Text that is streaming in never pauses, and no request is waiting behind it.
    if (!draft) {
      clearTimeout(this.#pauseTimer);
      this.#pauseTimer = undefined;
    }
    this.#pauseTimer ??= setTimeout(() => this.#draw(), PAUSE_MS);
    this.#drawTimer ??= setTimeout(() => this.#draw(), LONGEST_WAIT_MS);
  }

  #draw(): void {
    clearTimeout(this.#pauseTimer);
    clearTimeout(this.#drawTimer);
    this.#pauseTimer = this.#drawTimer = undefined;
    this.#drawn = { length: this.thread.events.length, draft: this.#draft, saveError: this.#log.saveError };
  }
}
