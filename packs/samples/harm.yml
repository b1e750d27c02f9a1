- _id: fgHarmWinded0000
  name: Winded
  type: harm
  system:
    level: 1
    cause: A hard landing
    description: <p>You need a moment that you do not have.</p>

- _id: fgHarmShaken0000
  name: Shaken
  type: harm
  system:
    level: 1
    cause: A near miss
    description: <p>Your nerve is slow to come back.</p>

- _id: fgHarmBrokenRibs
  name: Broken Ribs
  type: harm
  system:
    level: 2
    cause: A fall
    description: <p>Each deep breath hurts, and so does lifting your arms.</p>

- _id: fgHarmDeepCut000
  name: Deep Cut
  type: harm
  system:
    level: 2
    cause: A blade
    description: <p>It opens again whenever you strain.</p>

- _id: fgHarmShatteredL
  name: Shattered Leg
  type: harm
  system:
    level: 3
    cause: Falling timber
    description: <p>You cannot walk without someone to lean on.</p>

- _id: fgHarmRagingFeve
  name: Raging Fever
  type: harm
  system:
    level: 3
    cause: Bad water
    description: <p>You need help to stand, and to tell dream from daylight.</p>

- _id: fgHarmSenseless0
  name: Senseless
  type: harm
  system:
    level: 4
    cause: A blow to the head
    description: <p>You are out of the scene until someone brings you round.</p>
