/** What a page may load and run. The client's libraries write style sheets, which they mark with the page's nonce. */
export function contentPolicy(styleNonce: string): string {
  return [
    "default-src 'self'",
    `style-src 'self' 'nonce-${styleNonce}'`,
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}
