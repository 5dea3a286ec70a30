<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../skills/text.ts';
  import Dialog from './Dialog.svelte';
  import type { NameRequest } from './name-request.ts';

  const { request, onclose }: { request: NameRequest; onclose: () => void } = $props();
  let name = $state(untrack(() => request.value ?? ''));
  let description = $state('');
  let error = $state('');
  let isBusy = $state(false);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    isBusy = true;
    try {
      await request.submit(name.trim(), description.trim());
      onclose();
    } catch (failure) {
      error = messageOf(failure);
    }
    isBusy = false;
  }

  /** Typing replaces the name, and leaves the folder and the extension. */
  function selectName({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const start = name.lastIndexOf('/') + 1;
    const dot = name.lastIndexOf('.');
    if (request.isProse) input.select();
    else if (name === request.value) input.setSelectionRange(start, dot > start ? dot : name.length);
  }
</script>

<Dialog title={request.title} description={request.description} {onclose}>
  <form id="name-form" class="stack" {onsubmit} oninput={() => (error = '')}>
    <label class="field">
      <span>{request.label}</span>
      <input
        class={['input', { mono: !request.isProse }]}
        maxlength={request.maxLength}
        bind:value={name}
        onfocus={selectName}
        required
        spellcheck="false"
        autocomplete="off"
        autocapitalize="off"
      />
    </label>
    {#if request.describe}
      <label class="field">
        <span>Description</span>
        <input
          class="input"
          bind:value={description}
          placeholder={request.describe}
          required
          autocomplete="off"
        />
      </label>
    {/if}
    {#if error}<p class="notice" data-kind="danger" role="alert">{error}</p>{/if}
  </form>
  {#snippet footer()}
    <button class="button" onclick={onclose}>Cancel</button>
    <button class="button primary" form="name-form" disabled={isBusy || !name.trim()}>
      {request.action}
    </button>
  {/snippet}
</Dialog>
