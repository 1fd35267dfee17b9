import { randomBytes } from 'node:crypto';
import type { Handler } from './http';

/**
 * The toast library adds an empty `<style>` and then fills it, with no way to give it a nonce, so
 * these are the hashes of both.
 * When an upgrade changes the second, the browser tests fail with the new one.
 */
const TOAST_STYLES =
  "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=' 'sha256-StEaX+se6YS7pqjzrzMIA0KaX9zF/8zAhvQXZAe5epY='";

/** Only this server's scripts and styles apply, and nothing is fetched from elsewhere. */
const policyFor = (nonce: string): string =>
  [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    `style-src 'self' 'nonce-${nonce}' ${TOAST_STYLES}`,
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

export const withPagePolicy =
  (pages: Handler): Handler =>
  (request, response) => {
    const policy = policyFor(randomBytes(16).toString('base64'));
    // Next.js takes the nonce for its scripts from the request.
    request.headers['content-security-policy'] = policy;
    response.setHeader('content-security-policy', policy);
    return pages(request, response);
  };
