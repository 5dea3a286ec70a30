<script lang="ts">
  import { app } from '../state/app.svelte.ts';
  import { filesIn, receive, receivePicked } from './receive.ts';

  /** Other text is pasted by accident more often than not, and should open nothing. */
  const IMPORTABLE = /^\s*(https:\/\/)?(www\.|raw\.)?github(usercontent)?\.com\/\S+\s*$|^description:/im;

  let isDragging = $state(false);

  const isOurs = (event: Event): boolean =>
    !event.defaultPrevented && (!app.dialog || app.dialog.kind === 'import');
  const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

  function ondragover(event: DragEvent): void {
    if (!holdsFiles(event)) return;
    isDragging = isOurs(event);
    // Left alone, a dropped file would replace the page.
    event.preventDefault();
  }

  function ondrop(event: DragEvent): void {
    if (!holdsFiles(event)) return;
    if (isOurs(event)) receive(filesIn(event.dataTransfer!));
    event.preventDefault();
  }

  function onpaste(event: ClipboardEvent): void {
    const { clipboardData, target } = event;
    const isInField = target instanceof Element && target.closest('input, textarea, [contenteditable]');
    if (!clipboardData || isInField || !isOurs(event)) return;
    const text = clipboardData.getData('text/plain');
    receive(IMPORTABLE.test(text) ? text : filesIn(clipboardData));
  }
</script>

<svelte:window
  {ondragover}
  {ondrop}
  {onpaste}
  ondropcapture={() => (isDragging = false)}
  ondragleave={({ relatedTarget }) => (isDragging &&= relatedTarget !== null)}
/>

<input
  class="visually-hidden"
  type="file"
  aria-label="Import files"
  tabindex="-1"
  multiple
  onchange={receivePicked}
/>

{#if isDragging}
  <div class="target"><p>Drop to import skills or a workspace</p></div>
{/if}

<style>
  /* The page stays in sight, as a file can also be dropped on a folder of the library. */
  .target {
    position: fixed;
    inset: 4px;
    z-index: 60;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    pointer-events: none;
  }
  p {
    padding: 0.7em 1.3em;
    border-radius: 2em;
    background: var(--accent);
    box-shadow: var(--shadow);
    color: var(--on-accent);
    font-size: 1.1rem;
    font-weight: 620;
  }
</style>
