- _id: fgFactSteadyHand
  name: Steady Hands
  type: fact
  system:
    weight: 1
    secret: false
    lasting: true
    description: <p>Helps with reins, knots and needles, however hard your heart is beating.</p>

- _id: fgFactAfraidofHe
  name: Afraid of Heights
  type: fact
  system:
    weight: 1
    secret: false
    lasting: true
    description: <p>Hinders when there is a long way to fall. Might help you spot the safe way down.</p>

- _id: fgFactStrong0000
  name: Strong
  type: fact
  system:
    weight: 1
    secret: false
    lasting: true
    description: <p>Helps when you lift, haul or hold. Hinders when the thing in your hands is fragile.</p>

- _id: fgFactHonestFace
  name: Honest Face
  type: fact
  system:
    weight: 1
    secret: false
    lasting: true
    description: <p>Strangers believe you. They also remember you.</p>

- _id: fgFactQuicktoAng
  name: Quick to Anger
  type: fact
  system:
    weight: 1
    secret: false
    lasting: true
    description: <p>Helps when fury is what the moment needs. It seldom is.</p>

- _id: fgFactRaisedonth
  name: Raised on the River
  type: fact
  system:
    weight: 1
    secret: false
    lasting: true
    description: <p>You know boats, currents and the people who live by them.</p>

- _id: fgFactSworntoPro
  name: Sworn to Protect
  type: fact
  system:
    weight: 2
    secret: false
    lasting: true
    description: <p>Counts double, for you or against you, when your ward is in danger.</p>

- _id: fgFactWantedinth
  name: Wanted in the Capital
  type: fact
  system:
    weight: 1
    secret: true
    lasting: true
    description: "<p>A secret Fact: only the GM and its holder's owners can read it.</p>"

- _id: fgFactSoakedThro
  name: Soaked Through
  type: fact
  system:
    weight: 1
    secret: false
    lasting: false
    description: "<p>A passing Fact: it goes when the scene ends.</p>"

- _id: fgFactPitchDark0
  name: Pitch Dark
  type: fact
  system:
    weight: 1
    secret: false
    lasting: false
    description: <p>A passing Fact for a situation. It hinders the seeker and helps the hider.</p>
