<script lang="ts">
  import { setDiagnostics } from '@codemirror/lint';
  import { EditorState, type Extension } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { LINE_MARKS, type LineMark } from '../../analysis/coverage.ts';
  import type { Problem } from '../../skills/problem.ts';
  import { extensionsFor, showText } from './extensions.ts';
  import { setLineMarks } from './line-marks.ts';
  import type { OpenFile } from './open-file.svelte.ts';

  interface Props {
    file: OpenFile;
    language: Extension;
    problems: readonly Problem[];
    marks: readonly LineMark[];
    /** Another object for every request to go to a line. */
    target?: { line?: number };
  }

  const { file, language, problems, marks, target }: Props = $props();
  let view = $state.raw<EditorView>();
  const shownMarks = $derived((Object.keys(LINE_MARKS) as LineMark[]).filter((mark) => marks.includes(mark)));

  function mount(parent: HTMLElement): () => void {
    const state = untrack(
      () =>
        file.editorState ?? EditorState.create({ doc: file.text, extensions: extensionsFor(file, language) }),
    );
    const mounted = new EditorView({
      state,
      parent,
      scrollTo: EditorView.scrollIntoView(state.selection.main),
    });
    view = mounted;
    return () => mounted.destroy();
  }

  const lineAt = ({ state: { doc } }: EditorView, line: number): ReturnType<typeof doc.line> =>
    doc.line(Math.max(1, Math.min(line, doc.lines)));

  $effect(() => {
    if (!view) return;
    const [editor, { text }] = [view, file];
    untrack(() => showText(editor, text));
    const diagnostics = problems.map(({ severity, message, line }) => {
      const { from, to } = lineAt(editor, line);
      return { severity, message, from, to };
    });
    const transactions = [setDiagnostics(editor.state, diagnostics), { effects: setLineMarks.of(marks) }];
    untrack(() => editor.dispatch(...transactions));
  });

  $effect(() => {
    if (!view || !target?.line) return;
    const [editor, { from }] = [view, lineAt(view, target.line)];
    untrack(() =>
      editor.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: 'center' }),
      }),
    );
    // A dialog that is closing hands the focus back first.
    const timer = setTimeout(() => editor.focus(), 50);
    return () => clearTimeout(timer);
  });
</script>

<div class="code" {@attach mount}></div>
{#if shownMarks.length > 0}
  <p class="key row wrap muted small">
    What the model saw:
    {#each shownMarks as mark (mark)}
      <span class="row"><span class="line-mark {mark}"></span>{LINE_MARKS[mark]}</span>
    {/each}
  </p>
{/if}

<style>
  .code {
    flex: 1;
    min-height: 3rem;
    overflow: hidden;
  }
  .key {
    gap: 0.1em 0.9em;
    padding: 0.4em 1em;
    border-top: 1px solid var(--line);
  }
  .key .row {
    gap: 0.35em;
  }
  .key .line-mark {
    height: 1em;
  }
  :global {
    .line-mark {
      width: 5px;
      height: 100%;

      &.catalog {
        background: var(--catalog);
      }
      &.read {
        background: var(--kind, var(--instructions));
      }
      &.unopened {
        border-inline: 1px solid var(--line-strong);
      }
      &.beyond {
        background: repeating-linear-gradient(var(--danger) 0 2px, transparent 2px 5px);
      }
      &.edited {
        background: repeating-linear-gradient(135deg, var(--warning) 0 3px, transparent 3px 4px);
      }
    }
  }
</style>
