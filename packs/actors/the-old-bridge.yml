_id: fgActorBridge000
name: The Old Bridge
type: situation
portrait: the-old-bridge.svg
ownership:
  default: 2
system:
  concept: Forty paces of rope and timber over a gorge
  notes: <p>The river is so far below that it makes no sound.</p>
items:
  - name: Rotten Planks
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>One in three will not bear a grown person.</p>
  - name: Gusting Wind
    type: fact
    system:
      weight: 1
      secret: false
      lasting: true
      description: <p>It swings the bridge, and carries off small noises.</p>
  - name: The Ropes Fray
    type: clock
    system:
      size: 4
      pressure: true
      description: <p>When it is full, the bridge goes down with whoever is still on it.</p>
  - name: A plank gives way
    type: threat
    system:
      kind: harm
      harm: { level: 2, name: Broken Ribs }
      resistWith: Exert
      tick: { clock: The Ropes Fray, by: 1 }
  - name: A strand parts
    type: threat
    system:
      kind: escalation
      tick: { clock: The Ropes Fray }
