const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const cents = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });
const fractions = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  maximumSignificantDigits: 2,
});

export const formatTokens = (tokens: number): string => (tokens < 100_000 ? whole : compact).format(tokens);

export const formatMoney = (dollars: number | undefined): string =>
  dollars === undefined
    ? 'price unknown'
    : (dollars > 0 && dollars < 0.1 ? fractions : cents).format(dollars);

/** The first few names, and how many more there are. */
export const formatNames = (names: readonly string[], most = 4): string =>
  names.length > most
    ? `${names.slice(0, most).join(', ')} and ${whole.format(names.length - most)} more`
    : names.join(', ');

/** Made on first use, as the first screen shows no dates. */
let times: Intl.DateTimeFormat | undefined;

export const formatTime = (at: number): string =>
  (times ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })).format(at);
