<script lang="ts">
  import type { Extension } from '@codemirror/state';
  import { isWithin, reachOf } from '../../agent/reach.ts';
  import { markLines } from '../../analysis/coverage.ts';
  import { viewOf } from '../../analysis/thread-view.ts';
  import { applyLinesFix } from '../../skills/line-edits.ts';
  import { instructionsOf } from '../../skills/parse.ts';
  import { isSkillFile } from '../../skills/paths.ts';
  import type { Fix } from '../../skills/problem.ts';
  import { encodeText } from '../../skills/text.ts';
  import { interpreterOf } from '../../tools/sandbox/script-command.ts';
  import { planFix } from '../../workspace/apply-fix.ts';
  import { checkFile, type Surroundings } from '../../workspace/check-file.ts';
  import Markdown from '../kit/Markdown.svelte';
  import { commit, move } from '../library/actions.ts';
  import { app } from '../state/app.svelte.ts';
  import CodeEditor from './CodeEditor.svelte';
  import type { OpenFile } from './open-file.svelte.ts';
  import Problems from './Problems.svelte';
  import SaveNotice from './SaveNotice.svelte';
  import SkillSummary from './SkillSummary.svelte';
  import { loadSurroundings } from './surroundings.ts';

  interface Props {
    file: OpenFile;
    language: Extension;
    /** As they were when the file was opened. */
    surroundings: Surroundings;
    isPreview: boolean;
  }

  let { file, language, surroundings, isPreview = $bindable() }: Props = $props();

  /** A longer file is checked when it is saved, and not at every key. */
  const MAX_LIVE_CHARACTERS = 100_000;
  const { workspace, session, selection } = app;
  const path = $derived(file.path);
  let around = $derived(surroundings);
  const checked = $derived(file.text.length > MAX_LIVE_CHARACTERS ? file.base.text : file.text);
  const problems = $derived(checkFile(path, checked, around));

  /** The thread up to the selected call. */
  const view = $derived.by(() => {
    const { call } = selection;
    return !call || call === session.view.calls.at(-1)
      ? session.view
      : viewOf(session.thread, session.view.facts, call.event + 1);
  });
  const isMarked = $derived(view.state.scan && isWithin(reachOf(workspace.snapshot.settings.sources), path));
  const marks = $derived(isMarked ? markLines(view, path, checked) : []);

  $effect(() => {
    let isCurrent = true;
    void loadSurroundings().then((loaded) => isCurrent && (around = loaded));
    return () => (isCurrent = false);
  });
  $effect(() => {
    if (selection.file?.line) isPreview = false;
  });

  async function applyFix(fix: Fix): Promise<void> {
    if (fix.kind === 'replace-lines') file.edit(applyLinesFix(file.text, fix));
    else if (fix.kind === 'rename') await move(fix.from, fix.to);
    else await commit((files) => planFix(files, path, fix), `Created ${fix.path}.`);
  }
</script>

{#if isSkillFile(path)}<SkillSummary {file} {around} />{/if}
<SaveNotice {file} />
{#if isPreview}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="preview" tabindex="0" role="group" aria-label="Rendered file">
    {#if /\.md$/i.test(path)}
      <Markdown text={(isSkillFile(path) ? instructionsOf(path, file.text) : undefined) ?? file.text} />
    {:else}
      {#await import('../scripts/FilePreview.svelte') then { default: FilePreview }}
        <FilePreview {path} bytes={encodeText(file.text)} />
      {/await}
    {/if}
  </div>
{:else}
  <div class="source" data-kind={isSkillFile(path) ? 'instructions' : 'resource'}>
    <CodeEditor {file} {language} {problems} {marks} target={selection.file} />
  </div>
{/if}
<Problems
  {problems}
  onshow={(line) => selection.openFile(path, line)}
  onfix={checked === file.text ? applyFix : undefined}
/>
{#if interpreterOf(path)}
  {#await import('../scripts/RunScript.svelte') then { default: RunScript }}<div class="run">
      <RunScript {path} />
    </div>{/await}
{/if}

<style>
  .source {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .preview {
    display: grid;
    flex: 1;
    min-height: 0;
    padding: 1rem 1.2rem;
    overflow: auto;
  }
  .preview > :global(.markdown) {
    align-content: start;
  }
  .run {
    flex: none;
    max-height: 55%;
    padding: 0.6rem;
    border-top: 1px solid var(--line);
    overflow: auto;
  }
</style>
