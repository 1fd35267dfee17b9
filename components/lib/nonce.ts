/** The page's content security policy admits a `<style>` only with this. */
export const pageNonce = (): string | undefined =>
  globalThis.document?.querySelector<HTMLScriptElement>('script[nonce]')?.nonce;
