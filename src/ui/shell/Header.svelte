<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import Presentation from '@lucide/svelte/icons/presentation';
  import Share from '@lucide/svelte/icons/share';
  import Settings from '@lucide/svelte/icons/settings';
  import type { Component } from 'svelte';
  import Menu from '../kit/Menu.svelte';
  import Offline from '../offline/Offline.svelte';
  import { presentMenu } from '../present/present-menu.ts';
  import { app } from '../state/app.svelte.ts';
  import WorkspaceMenu from '../workspaces/WorkspaceMenu.svelte';
</script>

{#snippet action(label: string, Icon: Component, run: () => void)}
  <button class="button ghost" onclick={run} title={label}><Icon /><span class="label">{label}</span></button>
{/snippet}

<header class="row">
  <h1 class="row">
    <img src="./icon.svg" alt="" width="22" height="22" /><span class="label">Skillscope</span>
  </h1>
  <div class="grow row"><WorkspaceMenu /></div>
  <Offline />
  <nav aria-label="Main">
    {@render action('Learn', GraduationCap, () => (app.dialog = { kind: 'learn' }))}
    {@render action('Tests', FlaskConical, () => (app.dialog = { kind: 'tests' }))}
    <Menu groups={presentMenu} title="Present"><Presentation /><span class="label">Present</span></Menu>
    {@render action('Share', Share, () => (app.dialog = { kind: 'share' }))}
    {@render action('Settings', Settings, () => (app.dialog = { kind: 'settings' }))}
  </nav>
</header>

<style>
  header {
    flex: none;
    height: 3rem;
    padding: 0 8px 0 16px;
  }
  h1 {
    font-size: 1rem;
    letter-spacing: -0.01em;
  }
  nav {
    display: flex;
  }
  @media (max-width: 760px) {
    header {
      gap: 0.1em;
      padding-left: 10px;
    }
    nav :global(.button) {
      padding: 0 0.6em;
    }
    .label {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
</style>
