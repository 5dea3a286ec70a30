import type { Model, ModelSetup } from '../../agent/model.ts';
import { connectModel } from '../../models/connect.ts';
import { setupOf } from '../../models/facts.ts';
import type { AgentOptions } from '../../runtime/assemble.ts';
import { preferences } from './preferences.svelte.ts';
import { recall, remember } from './remembered.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

/** A pick holds only while `agent.yaml` still says what it said then, so that editing the file wins. */
type Picks = Partial<Record<'model' | 'role', { value: string; over?: string }>>;

/** Answers in place of the workspace's model, in that model's wire format. */
export interface StandIn {
  label: string;
  connect(setup: ModelSetup): Model | Promise<Model>;
}

/** The model and role by the message box. They start as `agent.yaml` has them, and never change the file. */
export class Choices {
  #picks: Picks;
  standIn = $state.raw<StandIn>();
  readonly model = $derived(this.#picked('model') ?? this.#inFile('model')!);
  readonly role = $derived(this.#picked('role') ?? this.#inFile('role'));
  readonly isLive = $derived(!this.standIn && preferences.hasKeyFor(this.model));

  /** Another object whenever anything in it changes, which is how a running turn notices. */
  readonly options: AgentOptions = $derived.by(() => {
    const { standIn } = this;
    const { facts, endpoints, extraTools } = preferences;
    const picks = this.#picks;
    const connect = (inFile: string): Model | Promise<Model> => {
      const chosen = facts(picks.model?.over === inFile ? picks.model.value : inFile);
      return standIn ? standIn.connect(setupOf(chosen)) : connectModel(chosen, endpoints);
    };
    return { connect, role: this.#picked('role'), extraTools };
  });

  constructor(private readonly workspace: WorkspaceState) {
    this.#picks = $state.raw(recall<Picks>(`choices.${workspace.id}`) ?? {});
  }

  pick(key: keyof Picks, value: string): void {
    const over = this.#inFile(key);
    this.#picks = { ...this.#picks, [key]: value === over ? undefined : { value, over } };
    remember(`choices.${this.workspace.id}`, this.#picks);
  }

  #inFile(key: keyof Picks): string | undefined {
    return this.workspace.snapshot.settings[key];
  }

  #picked(key: keyof Picks): string | undefined {
    const pick = this.#picks[key];
    return pick && pick.over === this.#inFile(key) ? pick.value : undefined;
  }
}
