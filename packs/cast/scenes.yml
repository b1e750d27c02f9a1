- _id: fgSceneEelLanter
  name: The Eel and Lantern
  portrait: the-eel-and-lantern.svg
  type: situation
  system:
    concept: "A full inn, where nobody will meet your eye"
    notes: "<p>Scene 1: talk.</p>"
  items:
    - name: Forty Cheerful Pilgrims
      type: fact
    - name: Everyone Owes the Reeve
      type: fact
    - name: New Boots on Poor Men
      type: fact
      system:
        secret: true
    - name: The Room Turns
      type: clock
      system:
        size: 4
        pressure: true
        description: <p>When it is full, the locals throw them out, and someone runs to warn the reeve.</p>
    - name: The talk dies away
      type: threat
      system:
        kind: exposure
        text: "Someone heard that, and puts down his cup."
        tick: { clock: The Room Turns }

- _id: fgSceneSalvageHo
  name: The Salvage House
  portrait: the-salvage-house.svg
  type: situation
  system:
    concept: Three floors of drowned people's belongings
    notes: "<p>Scene 2: stealth.</p>"
  items:
    - name: Heaps of Salvage
      type: fact
    - name: Every Board Creaks
      type: fact
    - name: A Hatch over the Water
      type: fact
      system:
        secret: true
    - name: Find the Tide Book
      type: clock
      system:
        size: 6
        description: <p>When it is full, they have the book.</p>
    - name: Alarm
      type: clock
      system:
        size: 4
        pressure: true
        description: <p>When it is full, the hounds are loosed.</p>
    - name: Something topples
      type: threat
      system:
        kind: exposure
        text: "A stack of pewter leans, and goes over one plate at a time."
        tick: { clock: Alarm }
        resistWith: Sneak
    - name: A rotten stair
      type: threat
      system:
        kind: harm
        harm: { level: 1, name: Twisted Ankle }
        tick: { clock: Alarm }
        resistWith: Notice

- _id: fgSceneTheFlats0
  name: The Flats
  portrait: the-flats.svg
  type: situation
  system:
    concept: "Two miles of mud, under a sinking moon"
    notes: "<p>Scene 3: a chase.</p>"
  items:
    - name: Sucking Mud
      type: fact
    - name: Banks of Fog
      type: fact
    - name: A Line of Old Stakes
      type: fact
      system:
        secret: true
    - name: Reach the Wreck
      type: clock
      system:
        size: 8
        description: <p>When it is full, they are aboard, and the tide cuts off the pursuit.</p>
    - name: Run to Ground
      type: clock
      system:
        size: 4
        pressure: true
        description: <p>When it is full, the pursuers catch up.</p>
    - name: In to the thigh
      type: threat
      system:
        kind: complication
        text: "The mud takes your leg, and the lanterns come nearer."
        tick: { clock: Run to Ground }
        resistWith: Exert
    - name: The channel is deeper than it looks
      type: threat
      system:
        kind: harm
        harm: { level: 1, name: Chilled to the Bone }
        resistWith: Endure
    - name: The book goes under
      type: threat
      system:
        kind: equipment
        text: "You fish it out, and the ink has begun to run."
        severity: severe
        fact: { name: Carrying a Sodden Book }

- _id: fgSceneDrownedCh
  name: The Drowned Chapel
  portrait: the-drowned-chapel.svg
  type: situation
  system:
    concept: "Weed on the altar, and someone counting"
    notes: "<p>Scene 4: the dead.</p>"
  items:
    - name: Knee-Deep Black Water
      type: fact
    - name: Holy Ground
      type: fact
    - name: The Water Rises
      type: clock
      system:
        size: 6
        pressure: true
        description: <p>When it is full, they are swept out, and must climb the tower from outside.</p>
    - name: She loses count
      type: threat
      system:
        kind: escalation
        text: "She begins again from one, and the water climbs a step."
        tick: { clock: The Water Rises }

- _id: fgSceneBellTower
  name: The Bell Tower
  portrait: the-bell-tower.svg
  type: situation
  system:
    concept: "An open platform, a great bell, and the dawn"
    notes: "<p>Scene 5: a fight.</p>"
  items:
    - name: No Railing
      type: fact
    - name: A Ton of Swinging Bronze
      type: fact
    - name: Slick with Spray
      type: fact
    - name: Silence the Bell
      type: clock
      system:
        size: 6
        description: <p>When it is full, the bell cannot be rung until they choose.</p>
    - name: The False Bell
      type: clock
      system:
        size: 6
        pressure: true
        description: <p>When it is full, the bell rings, and the pilgrims set out.</p>
    - name: Over the edge
      type: threat
      system:
        kind: harm
        text: You catch the ledge with one hand.
        harm: { level: 2, name: Wrenched Shoulder }
        resistWith: Exert
    - name: Someone reaches the rope
      type: threat
      system:
        kind: advantage
        text: "While you are busy, another hand takes the bell rope."
        tick: { clock: The False Bell }
