- _id: fgTableHorse0000
  name: Falling off a horse
  type: save
  system:
    binary: true
    factsCount: true
    rows:
      crit: You keep your seat, and the horse settles at your touch.
      pass: You stay in the saddle.
      seven: You stay on, with a fistful of mane.
      failure: You hit the ground. [[/harm 1 Bruised]]
      fumble: You fall with one foot caught in the stirrup. [[/harm 2 Twisted Knee]]
    description: <p>For when a mount rears, bolts or stumbles. Steady Hands would help.</p>

- _id: fgTableCrossing0
  name: Crossing the old bridge
  type: save
  system:
    binary: false
    factsCount: true
    rows:
      crit: You cross, and mark a safe path for those behind you.
      pass: You reach the far side.
      seven:
        You get across, but a plank drops away behind you. [[/consequence minor complication There is a gap
        in the bridge]]
      failure: The planks give way and you slam into the cliff. [[/harm 2 Broken Ribs]]
      fumble: A rope parts and you fall to the ledge below. [[/harm 3 Shattered Leg]]
    description: <p>For anyone who trusts their weight to the planks.</p>

- _id: fgTableWatch0000
  name: Keeping watch
  type: save
  system:
    binary: false
    factsCount: true
    rows:
      crit: You see them long before they see you, and can choose the ground.
      pass: You wake the others in good time.
      seven: You raise the alarm, but nobody has their boots on.
      failure: They are inside the camp before you hear them. [[/consequence minor advantage They strike first]]
      fumble: You wake at dawn, and the horses are gone. [[/consequence severe complication The horses are gone]]
    description: <p>One Save for the night, by whoever takes the darkest hours.</p>

- _id: fgTablePoison000
  name: Swallowing poison
  type: save
  system:
    binary: true
    factsCount: true
    rows:
      crit: You spit it out, and know it by the taste.
      pass: Your stomach turns, and that is all.
      seven: You bring it up in time.
      failure: The cramps start within the hour. [[/harm 2 Poisoned]]
      fumble: The room tilts and goes grey. [[/harm 3 Badly Poisoned]]
    description: <p>For a doctored cup or the wrong mushroom.</p>

- _id: fgTableWeather00
  name: The weather turns
  type: save
  system:
    binary: false
    factsCount: false
    rows:
      crit: Clear skies and a following wind. You gain half a day.
      pass: It stays dry.
      seven: Drizzle slows you, but washes out your tracks.
      failure: A downpour sets in. [[/consequence minor complication The road turns to mud]]
      fumble: A storm breaks overhead. [[/consequence severe opportunity The ford is flooded for days]]
    description: "<p>Sheer luck: Facts do not count.</p>"
