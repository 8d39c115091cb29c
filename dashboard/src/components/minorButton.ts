/** Props for an action on a row or a card, which should not compete with the view's own. */
export const minorButton = { variant: "subtle", size: "compact-sm" };
