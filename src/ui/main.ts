import '@fontsource-variable/inter/wght.css';
import { mount } from 'svelte';
import { messageOf } from '../skills/text.ts';
import App from './App.svelte';
import { afterFirstScreen } from './kit/later.ts';
import { takeUpdate } from './offline/take-update.ts';
import { app } from './state/app.svelte.ts';
import { loadEngine } from './state/engine.ts';
import { mcp } from './state/mcp.svelte.ts';
import './styles/index.css';

async function start(): Promise<void> {
  if (!isSecureContext) throw new Error('It needs to be served over HTTPS, or from localhost.');
  // It fails only where the browser blocks workers, and then there is no update to take.
  await takeUpdate().catch(() => undefined);
  await app.start();
  mount(App, { target: document.body });
  void mcp.start();
  afterFirstScreen(loadEngine);
}

start().catch((error: unknown) => {
  document.body.textContent = `Skillscope could not start. ${messageOf(error)}`;
});
