- _id: fgSkillAim000000
  name: Aim
  type: skill
  system:
    rating: 0
    description: <p>Put an arrow, a stone or a grapnel where you want it.</p>

- _id: fgSkillChannel00
  name: Channel
  type: skill
  system:
    rating: 0
    description: <p>Call on uncanny forces, or hold them at bay.</p>

- _id: fgSkillCraft0000
  name: Craft
  type: skill
  system:
    rating: 0
    description: <p>Build, repair or take apart anything with knots, joints or gears.</p>

- _id: fgSkillEndure000
  name: Endure
  type: skill
  system:
    rating: 0
    description: <p>Bear pain, cold, hunger or fear, and keep going.</p>

- _id: fgSkillExert0000
  name: Exert
  type: skill
  system:
    rating: 0
    description: <p>Climb, leap, lift, swim or hang on by main strength.</p>

- _id: fgSkillFight0000
  name: Fight
  type: skill
  system:
    rating: 0
    description: <p>Trade blows, wrestle or hold a doorway.</p>

- _id: fgSkillNotice000
  name: Notice
  type: skill
  system:
    rating: 0
    description: <p>Catch the detail, the danger or the lie that others miss.</p>

- _id: fgSkillRecall000
  name: Recall
  type: skill
  system:
    rating: 0
    description: <p>Bring history, lore or an old rumour to mind.</p>

- _id: fgSkillRoam00000
  name: Roam
  type: skill
  system:
    rating: 0
    description: <p>Find the way, follow a trail, ride and live off the land.</p>

- _id: fgSkillSneak0000
  name: Sneak
  type: skill
  system:
    rating: 0
    description: <p>Go unseen and unheard, or lift what is not yours.</p>

- _id: fgSkillSway00000
  name: Sway
  type: skill
  system:
    rating: 0
    description: <p>Change a mind by charm, reason, bluff or threat.</p>

- _id: fgSkillTend00000
  name: Tend
  type: skill
  system:
    rating: 0
    description: <p>Dress a wound, nurse a fever or calm a frightened creature.</p>
