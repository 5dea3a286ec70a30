<script lang="ts">
  import { layersOf, toolsIn, type Prompt } from '../../agent/layers.ts';
  import { BUILT_IN_TOOLS } from '../../agent/tool.ts';
  import type { Step } from '../../models/scripted.ts';
  import { isComposing } from '../kit/composing.ts';
  import { fieldsOf, inputFrom, parseInput } from './fields.ts';

  const { prompt, onanswer }: { prompt: Prompt; onanswer?: (step: Step) => void } = $props();
  const MOST_PATHS = 6;
  const id = $props.id();
  /** Empty for a tool that is not on offer. */
  let chosen = $state('read_file');
  let typed = $state.raw(new Map<string, string>());
  let otherName = $state('');
  let otherInput = $state('');

  const tools = $derived(toolsIn(prompt));
  const tool = $derived(tools.find(({ name }) => name === chosen));
  const fields = $derived(tool ? fieldsOf(tool) : []);
  const input = $derived(tool ? inputFrom(fields, typed) : parseInput(otherInput));
  const paths = $derived(
    layersOf(prompt).flatMap((layer) =>
      layer.slot === 'system' ? (layer.skills ?? []).slice(0, MOST_PATHS).map(({ path }) => path) : [],
    ),
  );

  const type = (key: string, text: string): void => void (typed = new Map(typed).set(key, text));

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (input) onanswer?.({ call: [[tool?.name ?? otherName, input]] });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    event.currentTarget.form!.requestSubmit();
  }

  /** Each call gets a new form, and the button that had the focus went with the last one. */
  const takeFocus = (form: HTMLFormElement): void => form.querySelector<HTMLElement>(':checked')?.focus();
</script>

<form class="stack" {onsubmit} {@attach takeFocus}>
  <fieldset class="row wrap">
    <legend class="eyebrow">Call a tool</legend>
    {#each tools as { name } (name)}
      <label class="mono" data-kind={BUILT_IN_TOOLS.includes(name) ? 'system' : 'tool'}>
        <input type="radio" name={id} value={name} bind:group={chosen} />{name}
      </label>
    {/each}
    <label class="other" data-kind="system">
      <input type="radio" name={id} value="" bind:group={chosen} />One that is not offered
    </label>
  </fieldset>

  {#if tool}
    <p class="muted small">{tool.description}</p>
    {#each fields as { key, required, hint } (key)}
      <label class="field">
        <span><code>{key}</code> <span class="muted small">{hint}</span></span>
        <textarea
          class="input"
          rows="1"
          {required}
          {onkeydown}
          bind:value={() => typed.get(key) ?? '', (text) => type(key, text)}></textarea>
      </label>
      {#if key === 'file_path' && tool.name === 'read_file'}
        <div class="paths small" role="group" aria-label="Paths from your prompt">
          {#each paths as path (path)}
            <button type="button" class="link" onclick={() => type(key, path)}>{path}</button>
          {/each}
        </div>
      {/if}
    {/each}
  {:else}
    <p class="muted small">A model can ask for any name at all. See what comes back.</p>
    <label class="field">
      <span>Tool name</span>
      <input
        class="input"
        required
        pattern={String.raw`[\w\-]{1,128}`}
        title="Letters, digits, _ and -"
        bind:value={otherName}
      />
    </label>
    <label class="field">
      <span>Arguments <span class="muted small">optional; as JSON</span></span>
      <textarea class="input" rows="1" aria-invalid={!input} {onkeydown} bind:value={otherInput}></textarea>
    </label>
    {#if !input}<p class="small" role="status">
        Write a JSON object, such as <code>{'{"customer": "Ottercrumb"}'}</code>.
      </p>{/if}
  {/if}
  <button class="button primary" disabled={!onanswer || !input}>Make the call</button>
</form>

<style>
  form {
    gap: 0.6em;
  }
  fieldset {
    gap: 0.3em;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 0.5em;
  }
  fieldset label {
    position: relative;
    padding: 0.25em 0.65em;
    border: 1px solid var(--kind);
    border-radius: 1em;
    background: var(--tint);
    color: var(--kind);
    font-size: var(--small);
    overflow-wrap: anywhere;
  }
  fieldset .other {
    border-style: dashed;
    background: none;
  }
  fieldset label:has(:checked) {
    background: var(--kind);
    color: var(--surface);
  }
  fieldset label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  [type='radio'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
  textarea {
    resize: none;
    field-sizing: content;
  }
  .paths {
    display: grid;
    justify-items: start;
    line-height: 24px;
    overflow-wrap: anywhere;
  }
  .button {
    justify-self: start;
  }
</style>
