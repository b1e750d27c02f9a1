_id: fgActorOdile0000
name: Odile
type: character
portrait: odile.svg
system:
  grit: 0
  concept: A hedge doctor with unlicensed remedies
  notes: <p>A patient is waiting on the far side, and a magistrate not far behind.</p>
skills:
  Tend: 2
  Channel: 1
  Recall: 1
  Notice: 1
samples:
  - Healer's Kit
items:
  - name: Knows Her Herbs
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>She can name what cures, what kills and what does both.</p>
  - name: Hears the Dead
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>They are helpful about half of the time.</p>
  - name: Sharp Tongue
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>She is usually right, and never lets it pass.</p>
