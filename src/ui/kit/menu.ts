import type { Component } from 'svelte';

export interface MenuItem {
  label: string;
  icon?: Component;
  /** Shown faintly after the label. */
  hint?: string;
  danger?: boolean;
  run: () => unknown;
}

/** Groups are drawn with a line between them. */
export type MenuGroups = MenuItem[][];
