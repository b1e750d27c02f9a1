_id: fgStarterScene00
name: "Starter scene: the bridge"
markdown: |
  Fifteen minutes of play for a GM and one to four players. Nobody needs to read the rules first.

  This page is for the GM. If you are a player, the rest of it is hidden from you.

  <section class="secret" id="secret-fgStarterScene00">

  ## Set up

  Click **Hand out characters** on the welcome card in chat. The players can be
  @UUID[Compendium.facts-and-grit.actors.Actor.fgActorElsie0000]{Elsie} the courier,
  @UUID[Compendium.facts-and-grit.actors.Actor.fgActorBram00000]{Bram} the quarryman,
  @UUID[Compendium.facts-and-grit.actors.Actor.fgActorOdile0000]{Odile} the doctor and
  @UUID[Compendium.facts-and-grit.actors.Actor.fgActorTamsin000]{Tamsin} the poacher. You run the
  @UUID[Compendium.facts-and-grit.actors.Actor.fgActorKeeper000]{Toll Keeper} and
  @UUID[Compendium.facts-and-grit.actors.Actor.fgActorBridge000]{The Old Bridge}. You need no map. Read this
  aloud:

  > Dusk is coming, and you must be over the gorge before it does. The only bridge is forty paces of grey rope
  > and black planks, swinging in the wind. A man steps out of the toll hut, looks at your boots, and doubles
  > the price. What do you do?

  ## 1. Get past the keeper

  Click the link that fits their plan to call for a Save. The player marks the Facts that help or hinder, and
  rolls: 7 or more gets them through.

  - [[/throw Sway opposed @Toll Keeper]]{Haggle with him}. If that fails:
    [[/consequence minor opportunity He will not say which planks are safe]]{he keeps his advice to himself}.
  - [[/throw Sneak @Toll Keeper]]{Slip past the hut}. If that fails:
    [[/consequence severe exposure The keeper saw you]]{he sees them, and reaches for his knife}.
  - [[/throw Notice]]{Look the bridge over}. A success shows fresh saw marks: he has cut into the ropes.

  A player who fails and clicks **Accept (+1 Grit)** on the consequence has Grit to spend on the bridge.

  ## 2. Cross

  Everyone must [[/throw Exert]]{cross the bridge}. Rotten Planks and Gusting Wind hinder; a rope or a friend's
  hand helps. Remind the players that a Seven, rolled with one of their own Facts hindering, lets them
  **Write a new Fact**. Elsie is Afraid of Heights.

  When someone fails, the planks give way: type _2 Broken Ribs_ on that Save's card and press Enter.
  If nobody fails, a rope parts under the last to cross: [[/harm 2 Broken Ribs]]. The player chooses:

  - **Accept** takes the Harm. After a failed Throw it also earns 1 Grit.
  - **Resist (1 Grit)** is a Throw to soften it. If it succeeds, confirm the lesser Harm or rename it
    _Winded_, and describe them hanging by one arm. If it fails, the Harm lands, and you may add that
    [[/consequence severe escalation The last rope starts to fray]]{the last rope starts to fray}.

  ## 3. The far side

  The bridge goes down behind them: [[/save binary]]{leap clear}. Ask each player what they will do about the
  keeper, then make camp. A [[/rest]]{Long Rest} sets Grit back to 0, so warn them before you click.

  From here, the **Save**, **Consequence** and **Table** buttons in the chat panel do all that these links did.
  The @UUID[Compendium.facts-and-grit.journals.JournalEntry.fgRulesJournal00]{rules} are a short read.

  </section>
