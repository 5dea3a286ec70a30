/** Safari ends a composition before it reports the Enter that ended it, but gives that key this code. */
const COMPOSING_KEY_CODE = 229;

/** Whether the key belongs to an input method, and so is no command. */
export const isComposing = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
