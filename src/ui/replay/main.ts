import { mount } from 'svelte';
import { messageOf } from '../../skills/text.ts';
import { parseReplay } from '../../workspace/replay/read-replay.ts';
import { DATA_ID } from '../../workspace/replay/replay.ts';
import '../styles/index.css';
import './font.css';
import Replay from './Replay.svelte';

try {
  const replay = parseReplay(document.getElementById(DATA_ID)!.textContent);
  document.title = `${replay.name}: a Skillscope replay`;
  mount(Replay, { target: document.body, props: { replay } });
} catch (error) {
  document.body.textContent = messageOf(error);
}
