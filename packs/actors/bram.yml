_id: fgActorBram00000
name: Bram
type: character
portrait: bram.svg
system:
  grit: 0
  concept: A quarryman looking for gentler work
  notes: <p>He came along to carry the bags, and has decided that this includes the people.</p>
skills:
  Exert: 2
  Craft: 1
  Endure: 1
  Fight: 1
samples:
  - Strong
  - Lantern
items:
  - name: Slow to Panic
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>The worse things get, the more quietly he speaks.</p>
  - name: Cannot Tell a Lie
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>He has tried. His ears go red.</p>
