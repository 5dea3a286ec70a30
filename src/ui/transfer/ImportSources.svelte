<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import FolderUp from '@lucide/svelte/icons/folder-up';
  import { plural } from '../../skills/text.ts';
  import { MAX_FILES } from '../../workspace/archive-format.ts';
  import { MAX_MEGABYTES } from '../../workspace/import/incoming.ts';
  import { isComposing } from '../kit/composing.ts';
  import { receivePicked } from './receive.ts';

  let { text = $bindable(), onsubmit }: { text: string; onsubmit: () => void } = $props();
  let filePicker: HTMLInputElement;
  let folderPicker: HTMLInputElement;

  function onkeydown(event: KeyboardEvent): void {
    // In a SKILL.md, Enter starts a new line.
    if (event.key !== 'Enter' || isComposing(event) || !/^\S+\/\S+$/.test(text.trim())) return;
    event.preventDefault();
    onsubmit();
  }
</script>

<div class="drop stack">
  <p><b>Drop a folder, a <code>SKILL.md</code>, a <code>.zip</code> or a <code>.skill</code></b></p>
  <div class="row wrap">
    <button class="button" onclick={() => filePicker.click()}><FileUp />Choose files</button>
    <button class="button" onclick={() => folderPicker.click()}><FolderUp />Choose a folder</button>
  </div>
  <p class="muted small">
    Skills are found at any depth, in up to {MAX_MEGABYTES} MB and {plural(MAX_FILES, 'file')}.<br />
    An exported workspace or a replay opens as a new one.
  </p>
  <input bind:this={filePicker} type="file" multiple hidden onchange={receivePicked} />
  <input bind:this={folderPicker} type="file" webkitdirectory hidden onchange={receivePicked} />
</div>

<label class="field">
  <span>Or paste a GitHub URL or a SKILL.md</span>
  <textarea
    class="input mono"
    placeholder="https://github.com/anthropics/skills"
    spellcheck="false"
    bind:value={text}
    {onkeydown}></textarea>
</label>

<style>
  .drop {
    justify-items: center;
    padding: 1.6em 1em;
    border: 1.5px dashed var(--line-strong);
    border-radius: 12px;
    background: var(--sunken);
    text-align: center;
  }
  .row {
    justify-content: center;
  }
  textarea {
    width: 100%;
    min-height: 4.2em;
    max-height: 12em;
    resize: none;
    field-sizing: content;
  }
</style>
