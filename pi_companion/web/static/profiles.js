// A profile is a child and their piece, which may be null.

export const profilesIn = ({ children, other_children }) => [
  ...Object.entries(children).map(([piece, child]) => ({ ...child, piece })),
  ...other_children.map((child) => ({ ...child, piece: null })),
];

/** Whether a child of this age gets the younger rules. `about` is what the companion says of itself. */
export const isSmall = (age, about) => age !== null && age <= about.oldest_for_younger_rules;
