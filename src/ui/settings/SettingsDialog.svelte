<script lang="ts">
  import Dialog from '../kit/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { preferences } from '../state/preferences.svelte.ts';
  import EndpointFields from './EndpointFields.svelte';
  import ModelFactsForm from './ModelFactsForm.svelte';
  import Section from './Section.svelte';
  import Servers from './Servers.svelte';

  const usesOpenAi = preferences.facts(app.session.choices.model).provider === 'openai';
  const hasServers = preferences.servers.length > 0;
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
    <span>
      Remember keys and tokens on this device. <span class="muted">Otherwise they last for this tab.</span>
    </span>
  </label>

  <Section
    title="OpenAI, or a compatible endpoint"
    badge={preferences.endpoint('openai').apiKey && 'Key set'}
    open={usesOpenAi}
  >
    <EndpointFields provider="openai" prefix="OpenAI" />
    {#if preferences.endpoint('openai').apiKey && !usesOpenAi}
      <p class="small">To use it, choose one of its models by the message box.</p>
    {/if}
  </Section>
  <Section
    title="MCP servers"
    badge={preferences.servers.length > 0 ? String(preferences.servers.length) : ''}
    open={hasServers}
  >
    <Servers />
  </Section>
  <Section title="Prices and limits of models"><ModelFactsForm /></Section>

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
