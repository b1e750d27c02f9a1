_id: fgActorKeeper000
name: Toll Keeper
type: npc
portrait: toll-keeper.svg
ownership:
  default: 1
system:
  modifier: 1
  concept: Owns the only way across, and knows it
  notes: <p>He asks twice what the sign says, and spends none of it on repairs.</p>
items:
  - name: Greedy
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>The sight of coin clouds his judgement.</p>
  - name: Knows Every Plank
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>He can cross in the dark, and could tell you where to step.</p>
  - name: Cut the Ropes
    type: fact
    system:
      weight: 1
      secret: true
      lasting: true
      description: <p>He has sawn halfway through them, and picks over what lands in the gorge.</p>
  - name: Win Him Over
    type: clock
    system:
      size: 3
      description: <p>When it is full, he waives the toll and tells them where to step.</p>
  - name: He raises the toll
    type: threat
    system:
      kind: opportunity
      text: Nor will he say which planks are safe.
  - name: The keeper saw you
    type: threat
    system:
      kind: exposure
      severity: severe
      text: He has seen you, and reaches for his knife.
