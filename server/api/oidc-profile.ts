import { z } from 'zod';

const flag = z.union([z.boolean(), z.stringbool(), z.number().transform(Boolean)]).optional();

const claimsSchema = z.object({
  sub: z.string(),
  iss: z.string().optional(),
  name: z.string().optional(),
  email: z.string().optional(),
  email_verified: flag,
  // Entra ID's own: the tenant, the sign-in name, a guest's home provider, and "the domain's owner
  // is verified".
  tid: z.string().optional(),
  preferred_username: z.string().optional(),
  idp: z.string().optional(),
  xms_edov: flag,
});
type Claims = z.infer<typeof claimsSchema>;

interface Address {
  email?: string;
  emailVerified: boolean;
}

/** The library has checked the token's signature, issuer and audience by now. */
function claimsIn(idToken: string): Claims {
  const [, payload = ''] = idToken.split('.');
  return claimsSchema.parse(JSON.parse(Buffer.from(payload, 'base64url').toString()));
}

/**
 * The address of someone who signs in through Entra ID, which sends no `email_verified`.
 * The configured tenant's administrators set its members' addresses. A guest's is set elsewhere, so
 * it counts only if Entra vouches for it.
 */
function entraAddress({
  iss,
  tid = '',
  idp,
  email,
  preferred_username,
  xms_edov,
}: Claims): Address {
  const isMember = idp === undefined || idp === iss || idp.includes(tid);
  if (email && (xms_edov ?? isMember)) return { email, emailVerified: true };
  // A member's sign-in name is always in one of the tenant's verified domains.
  return {
    email: preferred_username ?? email,
    emailVerified: isMember && preferred_username !== undefined,
  };
}

async function fetchJson(url: string, headers = {}): Promise<unknown> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(20_000) });
  return response.json();
}

/** Some providers, such as Okta, leave claims out of the token and give them only here. */
async function askUserInfo(
  discoveryUrl: string,
  accessToken: string | undefined,
): Promise<Claims | undefined> {
  const discovery = z
    .object({ userinfo_endpoint: z.string() })
    .safeParse(await fetchJson(discoveryUrl)).data;
  return (
    discovery &&
    claimsSchema.parse(
      await fetchJson(discovery.userinfo_endpoint, { authorization: `Bearer ${accessToken}` }),
    )
  );
}

/** Who has signed in, and whether the provider vouches for their address. */
export async function readProfile(
  discoveryUrl: string,
  { idToken, accessToken }: { idToken?: string; accessToken?: string },
) {
  if (!idToken) return null;
  const claims = claimsIn(idToken);
  const person = { id: claims.sub, sub: claims.sub, name: claims.name };
  if (claims.tid && claims.email_verified === undefined) {
    return { ...person, ...entraAddress(claims) };
  }
  const isComplete = claims.email !== undefined && claims.email_verified !== undefined;
  const {
    sub,
    email,
    email_verified = false,
  } = (isComplete ? undefined : await askUserInfo(discoveryUrl, accessToken)) ?? claims;
  return sub === claims.sub ? { ...person, email, emailVerified: email_verified } : null;
}
