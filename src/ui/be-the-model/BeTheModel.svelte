<script lang="ts">
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { human } from './human.svelte.ts';
  import PromptText from './PromptText.svelte';
  import ToolForm from './ToolForm.svelte';

  const { session } = app;
  let reply = $state('');

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    human.call?.answer?.({ say: reply });
  }

  // A request for permission is the user's to answer, and shows by the message box. The next call reopens this.
  $effect(() => {
    if (!session.running || session.permissions.pending) app.closeDialog();
  });
</script>

{#if human.call}
  {const { prompt, answer } = $derived(human.call)}
  <Dialog
    title="You are the model"
    description="This text and these tools are all that you have. Call a tool, or reply to end your turn."
    size="full"
    onclose={() => session.stop()}
  >
    <div class="as-model">
      <div class="sent"><PromptText {prompt} /></div>
      <div class="moves stack">
        {#key prompt}<ToolForm {prompt} onanswer={answer} />{/key}
        <form class="stack" {onsubmit}>
          <label class="field">
            <span class="eyebrow">Or reply to the user</span>
            <textarea class="input" rows="3" bind:value={reply}></textarea>
          </label>
          <button class="button" disabled={!answer || !reply.trim()}>Reply</button>
        </form>
        <p class="muted small" role="status">{answer ? '' : 'Your tool call is running…'}</p>
      </div>
    </div>
  </Dialog>
{/if}

<style>
  /* The library and the timeline would show through, and the model can see neither. */
  :global(body:has(.as-model) .dialog-overlay) {
    background: var(--page);
  }
  :global(.dialog .body:has(> .as-model)) {
    grid-template-rows: minmax(0, 1fr);
  }
  .as-model {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
    gap: 0.8em 1.5em;
  }
  .moves {
    padding: 0.7em 2px 2px;
    overflow-y: auto;
  }
  form {
    gap: 0.6em;
    padding-top: 0.85em;
    border-top: 1px solid var(--line);
  }
  .button {
    justify-self: start;
  }
  @media (max-width: 760px) {
    .as-model {
      grid-template: minmax(0, 1fr) minmax(0, 1fr) / minmax(0, 1fr);
    }
  }
</style>
