export { Accounts } from './accounts.ts';
export { PasswordLinks, withLinkSecret } from './password-links.ts';
export { ProviderSignIns } from './provider-sign-ins.ts';
export { PublicWrites } from './public-writes.ts';
export { SecondFactors } from './second-factors.ts';
export { digest, issueSecret, LIFETIME_SECONDS, liveSecret } from './secrets.ts';
export { SignIns, type Credential, type Identity } from './sign-ins.ts';
export { Tokens } from './tokens.ts';
