import type { Runtime } from '../protocol.ts';

/** What the shell may ask of the page. */
export interface Host {
  read(paths: string[]): Promise<Uint8Array[]>;
  /** There is one process at a time. */
  spawn(runtime: Runtime, packages: string[]): Promise<MessagePort>;
  kill(): void;
  /** Resolves to the reason if the packages cannot be had. */
  install(packages: string[]): Promise<string | undefined>;
}
