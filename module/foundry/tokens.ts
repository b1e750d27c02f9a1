const actorsOf = (tokens: Iterable<{ actor: Actor.Implementation | null }>) => [
  ...new Set([...tokens].flatMap((token) => token.actor ?? [])),
];

export const targetedActors = () => actorsOf(game.user.targets);

export const selectedActors = () => actorsOf(canvas?.tokens?.controlled ?? []);

const actorsOnScene = () => actorsOf(game.scenes.viewed?.tokens ?? []);

/** The actors of `actorsOnScene`, and then those of `others` who are not among them. */
export function withActorsOnScene(others: readonly Actor.Implementation[]): Actor.Implementation[] {
  const onScene = actorsOnScene();
  return [...onScene, ...others.filter((actor) => !onScene.some(({ id }) => id === actor.id))];
}
