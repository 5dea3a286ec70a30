<script lang="ts">
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import EndpointFields from './EndpointFields.svelte';
  import ModelFactsForm from './ModelFactsForm.svelte';
</script>

<Dialog
  title="Settings"
  description="These stay in this browser. They are in no workspace, thread or export."
  onclose={app.closeDialog}
>
  <h3>Anthropic, or a compatible endpoint</h3>
  <EndpointFields provider="anthropic" />
  <label class="row">
    <input type="checkbox" bind:checked={preferences.remembersKeys} />
    <span>Remember keys on this device. <span class="muted">Otherwise they last for this tab.</span></span>
  </label>

  <details>
    <summary>Prices and limits of models</summary>
    <ModelFactsForm />
  </details>

  {#snippet footer()}
    <label class="row grow">
      Theme
      <select class="input" bind:value={preferences.theme}>
        <option value="system">As the system</option>
        <option value="light">Light</option>
        <option value="dark">Dark</option>
      </select>
    </label>
    <button class="button primary" onclick={app.closeDialog}>Done</button>
  {/snippet}
</Dialog>

<style>
  details {
    padding-top: 0.85em;
    border-top: 1px solid var(--line);
  }
  summary {
    font-weight: 620;
  }
  details[open] summary {
    margin-bottom: 0.7em;
  }
</style>
