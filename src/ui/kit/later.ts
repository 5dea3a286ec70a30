const DELAY_MS = 100;

/** For loading what the first screen does not need, without competing with it. */
export const afterFirstScreen = (load: () => unknown): void => void setTimeout(load, DELAY_MS);
