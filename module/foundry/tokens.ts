const actorsOf = (tokens: Iterable<{ actor: Actor.Implementation | null }>) => [
  ...new Set([...tokens].flatMap((token) => token.actor ?? [])),
];

export const targetedActors = () => actorsOf(game.user.targets);

export const selectedActors = () => actorsOf(canvas?.tokens?.controlled ?? []);
