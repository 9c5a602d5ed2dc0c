import type { ReactNode } from 'react';
import type { Operation } from '#client';
import { useMay } from '../api/session.js';
import { Screen } from '../ui/layout.js';

/** A screen that is of use only to a role that may call an operation. */
export function Permitted({
  to,
  title = 'Your role cannot do this',
  children,
}: {
  to: Operation;
  title?: string | undefined;
  children: ReactNode;
}) {
  return useMay()(to) ? children : <Screen title={title} about="Ask an admin for a role that may do more." />;
}
