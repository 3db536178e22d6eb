/** The Content-Security-Policy lets in only those style sheets of a library that carry this. */
export const STYLE_NONCE = document.querySelector<HTMLMetaElement>('meta[property=style-nonce]')?.nonce ?? '';
