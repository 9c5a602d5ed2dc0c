import { Refusal } from '#base/refusal';

/** Each may do all that those before it may. */
export const ROLES = ['read', 'editor', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** Who acts. */
export interface Actor {
  kind: 'person' | 'token' | 'feed' | 'rule' | 'service';
  /** Of the person, token or feed. Null for the admin token, a rule and the service. */
  id: string | null;
  name: string;
  role: Role;
  /** The only watchlists that it reaches, or null for all. An admin reaches all. */
  watchlistIds: readonly string[] | null;
}

export const holds = ({ role }: Viewer, needed: Role) => ROLES.indexOf(role) >= ROLES.indexOf(needed);

/** Whoever is shown something. What goes out by mail, chat or webhook has readers without a role. */
export type Viewer = Pick<Actor, 'role'>;
export const ANYONE: Viewer = { role: 'read' };

export const seesCosts = (viewer: Viewer) => holds(viewer, 'editor');

export function permit(actor: Actor, needed: Role): void {
  if (!holds(actor, needed))
    throw new Refusal('forbidden', `This needs the role "${needed}"; yours is "${actor.role}".`);
}

/** Who acts in a job that a person has set up. It adds no shop to those that get a market's secrets. */
export const OWN_ACTOR: Actor = {
  kind: 'service',
  id: null,
  name: 'pricewatch',
  role: 'editor',
  watchlistIds: null,
};
