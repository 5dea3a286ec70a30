export type Engine = typeof import('../../runtime/engine.ts');

let loading: Promise<Engine> | undefined;

export const loadEngine = (): Promise<Engine> => (loading ??= import('../../runtime/engine.ts'));
