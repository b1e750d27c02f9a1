- _id: fgFoeMudlark0000
  name: Mudlark
  portrait: mudlark.svg
  type: npc
  system:
    modifier: 0
    outAt: 1
    concept: "A half-starved scavenger, paid by the shout"
    notes: "<p>A minion. Any Harm sends one running, and so does a better offer.</p>"
  items:
    - name: Quick on the Mud
      type: fact
    - name: Hungry
      type: fact
    - name: A two-fingered whistle
      type: threat
      system:
        kind: exposure
        text: "A whistle goes up, and another answers it."
    - name: A fistful of mud
      type: threat
      system:
        kind: complication
        text: It catches you full in the eyes.
        fact: { name: Half Blind }

- _id: fgFoeWrecker0000
  name: Wrecker
  portrait: wrecker.svg
  type: npc
  system:
    modifier: 0
    outAt: 2
    concept: "Strips the drowned, and sleeps well"
    notes: "<p>A common thug. Brings a boathook and a friend.</p>"
  items:
    - name: Long Boathook
      type: fact
    - name: Afraid of the Drowned
      type: fact
    - name: The boathook swings
      type: threat
      system:
        kind: harm
        harm: { level: 2, name: Gashed Arm }
        resistWith: Fight
    - name: Hooked off your feet
      type: threat
      system:
        kind: advantage
        text: "The hook takes your ankle, and you go down."
        fact: { name: Flat on Your Back }

- _id: fgFoeMarshHound0
  name: Marsh Hound
  portrait: marsh-hound.svg
  type: npc
  system:
    modifier: 1
    outAt: 2
    concept: "Web-footed, silent, and never tired"
    notes: "<p>A beast. It has been beaten all its life, and has no idea what to do about kindness.</p>"
  items:
    - name: Has Your Scent
      type: fact
    - name: Badly Treated
      type: fact
    - name: It takes hold
      type: threat
      system:
        kind: harm
        harm: { level: 2, name: Mauled Leg }
        resistWith: Exert

- _id: fgFoeClerkPell00
  name: Clerk Pell
  portrait: clerk-pell.svg
  type: npc
  system:
    modifier: 1
    outAt: 1
    concept: "The reeve's bookkeeper, and drinking to forget it"
    notes: "<p>A foe for a conversation. He says “strictly speaking” before each lie.</p>"
  items:
    - name: Hides Behind Rules
      type: fact
    - name: Three Cups In
      type: fact
    - name: Was Fond of Edda
      type: fact
      system:
        secret: true
    - name: Pell Talks
      type: clock
      system:
        size: 5
        description: <p>When it is full, he tells them everything, and gives them his key.</p>
    - name: He remembers your face
      type: threat
      system:
        kind: exposure
        text: "He looks at you for too long, and writes something down."
        fact: { name: Known to the Reeve }
    - name: He asks for it in writing
      type: threat
      system:
        kind: opportunity
        text: "He finds a rule to hide behind, and orders another cup."
        tick: { clock: The Room Turns }

- _id: fgFoeDrownedRing
  name: The Drowned Ringer
  portrait: the-drowned-ringer.svg
  type: npc
  system:
    modifier: 2
    outAt: 4
    concept: "Edda Marl, nine days dead and still on duty"
    notes: "<p>A strong foe, who is better persuaded than fought. She takes everyone for the man who held her under.</p>"
  items:
    - name: Already Dead
      type: fact
      system:
        weight: 2
    - name: Forty Years of Duty
      type: fact
    - name: Thinks the Drownings Are Her Fault
      type: fact
      system:
        secret: true
    - name: Edda Remembers
      type: clock
      system:
        size: 6
        description: <p>When it is full, she knows who killed her, and shows them the stair.</p>
    - name: The sea in your lungs
      type: threat
      system:
        kind: harm
        text: "You cough up salt water, and there is more behind it."
        harm: { level: 2, name: Half Drowned }
        resistWith: Endure
    - name: You live her last minute
      type: threat
      system:
        kind: backlash
        text: "A hand on your neck, and a ring that you would know anywhere."
        fact: { name: Haunted }

- _id: fgFoeReeveCorvan
  name: Reeve Corvane
  portrait: reeve-corvane.svg
  type: npc
  system:
    modifier: 3
    outAt: 4
    concept: "Owns whatever the sea takes, and has begun to help it"
    notes: "<p>A boss. Wear him down on his clock: Harm below level 4 only gives the players something to invoke.</p>"
  items:
    - name: Old Duelling Sabre
      type: fact
    - name: Never Raises His Voice
      type: fact
    - name: Cannot Swim
      type: fact
      system:
        secret: true
        weight: 2
    - name: Corvane Breaks
      type: clock
      system:
        size: 8
        description: "<p>When it is full, he yields, falls or runs: ask whoever filled it.</p>"
    - name: The sabre flicks out
      type: threat
      system:
        kind: harm
        harm: { level: 3, name: Run Through }
        severity: severe
        resistWith: Fight
    - name: He cuts your strap
      type: threat
      system:
        kind: equipment
        text: What you were holding spins away into the dark.
        fact: { name: Disarmed }
    - name: He hauls on the rope
      type: threat
      system:
        kind: escalation
        text: "The bell leans over, and the clapper trembles."
        tick: { clock: The False Bell }
