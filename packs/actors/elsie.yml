_id: fgActorElsie0000
name: Elsie
type: character
portrait: elsie.svg
system:
  grit: 0
  concept: A courier who has never lost a letter
  notes: <p>The letter in her coat must be over the gorge by nightfall. She would rather have gone the long
    way round.</p>
skills:
  Notice: 2
  Exert: 1
  Roam: 1
  Sneak: 1
samples:
  - Steady Hands
  - Afraid of Heights
  - Climbing Rope
items:
  - name: Never Forgets a Road
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: "<p>One journey is enough: every fork, ford and inn stays with her.</p>"
