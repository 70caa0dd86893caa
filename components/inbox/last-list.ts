/** The list that the person came from, so that a ticket can lead to its neighbours and back. A reload forgets it. */
export const lastList = { href: "/inbox", ids: [] as string[], openedId: undefined as string | undefined };
