// The name of an agent or an object, which selects it.
import type { ReactNode } from 'react';
import type { Session } from '../link/session.ts';

export function Link({ session, name }: { session: Session; name: string }): ReactNode {
  if (!name) return null;
  return (
    <button type="button" className="link" onClick={() => session.set({ selected: name, isFollowing: true })}>
      {name}
    </button>
  );
}
