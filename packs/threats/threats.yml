- _id: fgThreat00000001
  name: A glancing blow
  type: threat
  system:
    kind: harm
    harm: { level: 1, name: Bruised }

- _id: fgThreat00000002
  name: A blade gets through
  type: threat
  system:
    kind: harm
    harm: { level: 2, name: Deep Cut }
    resistWith: Fight

- _id: fgThreat00000003
  name: A long fall
  type: threat
  system:
    kind: harm
    harm: { level: 3, name: Broken Leg }
    resistWith: Exert

- _id: fgThreat00000004
  name: Smoke fills the room
  type: threat
  system:
    kind: harm
    harm: { level: 1, name: Choking }
    resistWith: Endure

- _id: fgThreat00000005
  name: You see what you should not
  type: threat
  system:
    kind: harm
    harm: { level: 2, name: Terrified }
    resistWith: Endure

- _id: fgThreat00000006
  name: The roof comes down
  type: threat
  system:
    kind: harm
    harm: { level: 4, name: Buried }
    resistWith: Notice

- _id: fgThreat00000007
  name: They take the high ground
  type: threat
  system:
    kind: advantage
    fact: { name: Overlooked }

- _id: fgThreat00000008
  name: They get behind you
  type: threat
  system:
    kind: advantage
    fact: { name: Surrounded }
    resistWith: Notice

- _id: fgThreat00000009
  name: You are driven back
  type: threat
  system:
    kind: advantage
    fact: { name: Cornered }
    resistWith: Fight

- _id: fgThreat00000010
  name: They seize someone you care for
  type: threat
  system:
    kind: advantage
    severity: severe

- _id: fgThreat00000011
  name: The door closes
  type: threat
  system:
    kind: opportunity
    text: That way is shut now. You will need another.

- _id: fgThreat00000012
  name: The trail goes cold
  type: threat
  system:
    kind: opportunity
    resistWith: Roam

- _id: fgThreat00000013
  name: They stop listening
  type: threat
  system:
    kind: opportunity
    resistWith: Sway

- _id: fgThreat00000014
  name: You arrive too late
  type: threat
  system:
    kind: opportunity
    severity: severe

- _id: fgThreat00000015
  name: A twig snaps
  type: threat
  system:
    kind: exposure
    resistWith: Sneak

- _id: fgThreat00000016
  name: You leave something behind
  type: threat
  system:
    kind: exposure
    text: "It is small, and plainly yours."

- _id: fgThreat00000017
  name: Your story does not hold
  type: threat
  system:
    kind: exposure
    fact: { name: Under Suspicion }
    resistWith: Sway

- _id: fgThreat00000018
  name: Someone knows your name
  type: threat
  system:
    kind: exposure
    severity: severe
    fact: { name: Recognised }

- _id: fgThreat00000019
  name: It takes much longer
  type: threat
  system:
    kind: complication
    text: The light has changed by the time you are done.

- _id: fgThreat00000020
  name: You are separated
  type: threat
  system:
    kind: complication
    fact: { name: On Your Own }
    resistWith: Roam

- _id: fgThreat00000021
  name: The price is a favour
  type: threat
  system:
    kind: complication
    text: "They will help, and will say later what they want."

- _id: fgThreat00000022
  name: A bystander is in the way
  type: threat
  system:
    kind: complication

- _id: fgThreat00000023
  name: The power will not let go
  type: threat
  system:
    kind: backlash
    fact: { name: Crackling with Power }
    resistWith: Channel

- _id: fgThreat00000024
  name: Something notices you
  type: threat
  system:
    kind: backlash
    severity: severe
    fact: { name: Watched }

- _id: fgThreat00000025
  name: It takes a memory
  type: threat
  system:
    kind: backlash
    text: Say what you can no longer recall.
    resistWith: Recall

- _id: fgThreat00000026
  name: The rope frays through
  type: threat
  system:
    kind: equipment
    gear: [Climbing Rope, Rope]
    resistWith: Craft

- _id: fgThreat00000027
  name: The light goes out
  type: threat
  system:
    kind: equipment
    gear: [Lantern, Torch]
    fact: { name: In the Dark }

- _id: fgThreat00000028
  name: The string snaps
  type: threat
  system:
    kind: equipment
    gear: [Hunting Bow, Bow]

- _id: fgThreat00000029
  name: More of them arrive
  type: threat
  system:
    kind: escalation
    fact: { name: Outnumbered }

- _id: fgThreat00000030
  name: The fire spreads
  type: threat
  system:
    kind: escalation
    severity: severe

- _id: fgThreat00000031
  name: Steel is drawn
  type: threat
  system:
    kind: escalation
    text: There will be no more talking.
    resistWith: Sway

- _id: fgThreat00000032
  name: The weather breaks
  type: threat
  system:
    kind: escalation
    fact: { name: Lashed by Rain }
