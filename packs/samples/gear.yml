- _id: fgGearClimbingRo
  name: Climbing Rope
  type: gear
  system:
    bonus: 1
    broken: false
    quantity: 1
    description: <p>Fifteen metres of tarred hemp, with a hook at one end.</p>

- _id: fgGearLantern000
  name: Lantern
  type: gear
  system:
    bonus: 1
    broken: false
    quantity: 1
    description: <p>Shuttered, so that it can show a little light or a lot.</p>

- _id: fgGearHealersKit
  name: Healer's Kit
  type: gear
  system:
    bonus: 1
    broken: false
    quantity: 1
    description: <p>Needle, gut, clean linen and something bitter for the pain.</p>

- _id: fgGearHuntingBow
  name: Hunting Bow
  type: gear
  system:
    bonus: 1
    broken: false
    quantity: 1
    description: <p>Plain yew. Keep the string dry.</p>

- _id: fgGearMasterwork
  name: Masterwork Tools
  type: gear
  system:
    bonus: 2
    broken: false
    quantity: 1
    description: <p>Files, picks and pliers, each worth a month's wages.</p>

- _id: fgGearRations000
  name: Rations
  type: gear
  system:
    bonus: 0
    broken: false
    quantity: 3
    description: <p>A day's hard bread and cheese. No bonus, but you would miss it.</p>
