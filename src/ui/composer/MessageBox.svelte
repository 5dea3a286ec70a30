<script lang="ts">
  import type { Skill } from '../../skills/skill.ts';
  import { isComposing } from '../kit/composing.ts';

  interface Props {
    text: string;
    /** What `/name` can pin. */
    skills: readonly Skill[];
    onsend: () => void;
  }

  let { text = $bindable(), skills, onsend }: Props = $props();
  const MOST_OPTIONS = 6;
  const id = $props.id();
  let dismissedAt = $state<string>();

  const typed = $derived(/^\s*(?:\/[^\s/]+\s+)*\/([^\s/]*)$/.exec(text)?.[1]);
  const options = $derived.by(() => {
    if (typed === undefined || dismissedAt === text) return [];
    const position = (skill: Skill): number => skill.name.toLowerCase().indexOf(typed.toLowerCase());
    const matches = skills.filter((skill) => position(skill) >= 0);
    return [
      ...matches.filter((skill) => position(skill) === 0),
      ...matches.filter((skill) => position(skill) > 0),
    ].slice(0, MOST_OPTIONS);
  });
  let active = $derived(options.length > 0 ? 0 : -1);

  function complete({ name }: Skill): void {
    text = `${text.slice(0, text.lastIndexOf('/'))}/${name} `;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) || event.shiftKey) return;
    const option = options[active];
    if (option && (event.key === 'Enter' || event.key === 'Tab')) complete(option);
    else if (option && event.key === 'ArrowDown') active = (active + 1) % options.length;
    else if (option && event.key === 'ArrowUp') active = (active + options.length - 1) % options.length;
    else if (option && event.key === 'Escape') dismissedAt = text;
    else if (event.key === 'Enter') onsend();
    else return;
    event.preventDefault();
  }
</script>

{#if options.length > 0}
  <div class="options" role="listbox" {id} aria-label="Skills to pin">
    {#each options as skill, index (skill.name)}
      <button
        class="row"
        role="option"
        id="{id}-{index}"
        tabindex="-1"
        aria-selected={index === active}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => complete(skill)}
      >
        <b>/{skill.name}</b><span class="muted small truncate">{skill.description}</span>
      </button>
    {/each}
  </div>
{/if}
<textarea
  aria-label="Message"
  aria-autocomplete="list"
  aria-controls={options.length > 0 ? id : undefined}
  aria-activedescendant={options.length > 0 ? `${id}-${active}` : undefined}
  placeholder="Ask something, or type / to pin a skill"
  rows="1"
  bind:value={text}
  {onkeydown}></textarea>

<style>
  textarea {
    display: block;
    width: 100%;
    max-height: 12em;
    padding: 0.6em 0.85em 0.35em;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
    field-sizing: content;
  }
  .options {
    position: absolute;
    inset: auto 0 calc(100% + 4px);
    z-index: 5;
    padding: 0.3em;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  button {
    width: 100%;
    padding: 0.35em 0.6em;
    border-radius: 6px;
    white-space: nowrap;
  }
  button:hover,
  [aria-selected='true'] {
    background: var(--selected);
  }
</style>
