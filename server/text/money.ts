const CENT = 0.01;
const USD = { style: 'currency', currency: 'USD' } as const;
const inCents = new Intl.NumberFormat('en-US', USD);
const inFractions = new Intl.NumberFormat('en-US', { ...USD, maximumSignificantDigits: 2 });

/** An amount below a cent keeps its digits, so that it does not read as free. */
export const formatDollars = (amount: number): string =>
  (amount > 0 && amount < CENT ? inFractions : inCents).format(amount);
