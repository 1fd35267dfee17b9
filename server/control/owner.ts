import { newId } from '../system/tokens';
import type { Actor, Control } from './control';

/** Sign-in needs an address, and none is ever mailed. The owner can put their own in its place. */
export const OWNER_EMAIL = 'owner@harness.invalid';

/** The owner is whoever has the server's shell. */
export async function ensureOwner({ db }: Control): Promise<Actor> {
  const select = { id: true, name: true, isOwner: true };
  const owner = await db.user.findFirst({ where: { isOwner: true }, select });
  return (
    owner ??
    db.user.create({
      data: { id: newId(), name: 'Owner', email: OWNER_EMAIL, emailVerified: true, isOwner: true },
      select,
    })
  );
}
