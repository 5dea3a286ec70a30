<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { plural } from '../../skills/text.ts';
  import type { McpServer, ToolStatus } from '../../tools/mcp/server.ts';
  import IconButton from '../kit/IconButton.svelte';
  import { app } from '../state/app.svelte.ts';
  import { mcp } from '../state/mcp.svelte.ts';

  const { server, onedit, onremove }: { server: McpServer; onedit: () => void; onremove: () => void } =
    $props();
  let showsTools = $state(false);

  const { connecting, problem, tools: listed } = $derived(mcp.statusOf(server));
  const ownPaths = $derived(
    new Map([...app.workspace.snapshot.toolFiles].map(([path, { value }]) => [value?.definition.name, path])),
  );
  const tools = $derived(listed.map(inThisWorkspace).sort((a, b) => Number(!a.note) - Number(!b.note)));
  const leftOut = $derived(tools.filter(({ offered }) => !offered).length);

  function inThisWorkspace(tool: ToolStatus): ToolStatus {
    const path = tool.offered && ownPaths.get(tool.name);
    return path ? { ...tool, offered: false, note: `In this workspace, ${path} takes its place.` } : tool;
  }
</script>

<div class="row">
  <div class="grow">
    <p class="row">
      <b class="truncate">{server.name}</b>
      <span class="badge" role="status" data-kind={connecting ? undefined : problem ? 'danger' : 'good'}>
        {connecting ? 'Connecting…' : problem ? 'Not connected' : 'Connected'}
      </span>
    </p>
    <p class="muted small truncate">{new URL(server.url).host}</p>
  </div>
  <IconButton
    icon={RotateCw}
    label="Reconnect {server.name}"
    title="Reconnect"
    onclick={() => mcp.save({ ...server }, server)}
  />
  <IconButton icon={Pencil} label="Edit {server.name}" title="Edit" onclick={onedit} />
  <IconButton icon={Trash} label="Remove {server.name}" title="Remove" onclick={onremove} />
</div>
{#if problem}<p class="notice small" data-kind="danger" role="alert">{problem}</p>{/if}
{#if tools.length > 0}
  <p class="small">A skill gets its tools with <code>include_tools: {server.name}</code>.</p>
  <details class="small" bind:open={showsTools}>
    <summary>
      {plural(tools.length - leftOut, 'tool')}{leftOut > 0 ? `, and ${leftOut} left out` : ''}
    </summary>
    {#if showsTools}
      <ul>
        {#each tools as tool (tool)}
          <li>
            <p class="row">
              <span class="mono truncate">{tool.name}</span>
              {#if !tool.offered}<span class="badge" data-kind="warning">Left out</span>{/if}
            </p>
            <p class={['muted', { truncate: !tool.note }]}>{tool.note ?? tool.description}</p>
          </li>
        {/each}
      </ul>
    {/if}
  </details>
{:else if !connecting && !problem}
  <p class="muted small">It has no tools.</p>
{/if}

<style>
  .row :global(.icon) {
    margin-inline: -0.2em;
  }
  ul {
    margin: 0.4em 0 0;
    padding: 0;
    list-style: none;
  }
  li {
    padding: 0.35em 0;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
    content-visibility: auto;
    contain-intrinsic-size: auto 3em;
  }
  .mono {
    color: var(--tool);
  }
</style>
