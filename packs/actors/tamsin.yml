_id: fgActorTamsin000
name: Tamsin
type: character
portrait: tamsin.svg
system:
  grit: 0
  concept: A poacher who talks her way out
  notes: <p>She has crossed this bridge before, and left without paying.</p>
skills:
  Sway: 2
  Aim: 1
  Sneak: 1
  Roam: 1
samples:
  - Honest Face
  - Hunting Bow
items:
  - name: Light on Her Feet
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>Dry leaves and loose boards keep quiet for her.</p>
  - name: Owes Everyone Money
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>There is a creditor in every village, and at most bridges.</p>
