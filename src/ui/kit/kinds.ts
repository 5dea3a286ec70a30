import BookOpen from '@lucide/svelte/icons/book-open';
import Cog from '@lucide/svelte/icons/settings-2';
import List from '@lucide/svelte/icons/list';
import MessageSquare from '@lucide/svelte/icons/message-square';
import Paperclip from '@lucide/svelte/icons/paperclip';
import Wrench from '@lucide/svelte/icons/wrench';
import type { Component } from 'svelte';
import type { LayerKind } from '../../agent/layers.ts';
import type { ReplySource } from '../../agent/model.ts';

/** Each kind of layer has a name and a shape as well as its colour. */
export const KINDS: Record<LayerKind, { label: string; icon: Component }> = {
  system: { label: 'System', icon: Cog },
  catalog: { label: 'Catalog', icon: List },
  instructions: { label: 'Instructions', icon: BookOpen },
  resource: { label: 'Resources', icon: Paperclip },
  tool: { label: 'Tools', icon: Wrench },
  conversation: { label: 'Conversation', icon: MessageSquare },
};

export const SOURCE_LABELS: Record<ReplySource, string> = {
  live: 'live',
  offline: 'offline model, not an LLM',
  scripted: 'scripted reply',
  human: 'you, as the model',
};
