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
  @UUID[Compendium.facts-and-grit.actors.Actor.fgActorBridge000]{The Old Bridge}. You need no map.
  Click [[/bring The Old Bridge, Toll Keeper]]{Set the scene}, and have everyone click **Table** under the chat box,
  which then shows both, with their Facts and clocks. Read this aloud:

  > Dusk is coming, and you must be over the gorge before it does. The only bridge is forty paces of grey rope
  > and black planks, swinging in the wind. A man steps out of the toll hut, looks at your boots, and doubles
  > the price. What do you do?

  ## 1. Get past the keeper

  Click the link that fits their plan to call for a Save. The player reads what is at stake, marks the Facts that
  help or hinder, and rolls: 7 or more succeeds. If it fails, click **Declare the stakes** on the card.

  - [[/throw Sway opposed @Toll Keeper stakes: He raises the toll]]{Haggle with him}. On a success, the card offers
    to tick _Win Him Over_. When that clock is full, he lets them pass.
  - [[/throw Sneak unopposed @Toll Keeper stakes: The keeper saw you]]{Slip past the hut}.
  - [[/throw Notice]]{Look the bridge over}. A success shows fresh saw marks: he has cut into the ropes. Reveal
    that secret with the eye beside it on the Table.

  A player who fails and clicks **Accept (+1 Grit)** on the consequence has Grit to spend on the bridge.

  ## 2. Cross

  Everyone must [[/throw Exert stakes: A plank gives way]]{cross the bridge}. Rotten Planks and Gusting Wind hinder; a rope or a friend's
  hand helps. Remind the players that a Seven, rolled with one of their own Facts hindering, lets them
  **Write a new Fact**. Elsie is Afraid of Heights.

  One click declares the stakes for all who failed, and ticks _The Ropes Fray_. You can type any other consequence
  on the card instead, such as _1 Rope Burn_.
  If nobody fails, a rope parts under the last to cross: [[/harm 2 Broken Ribs]]. The player chooses:

  - **Accept** takes the Harm. After a failed Throw it also earns 1 Grit.
  - **Resist (1 Grit)** is a Throw to soften it. If it succeeds, confirm the lesser Harm or rename it
    _Winded_, and describe them hanging by one arm. If it fails, the Harm lands, and you may add that
    [[/consequence severe escalation The last rope starts to fray]]{the last rope starts to fray}.

  ## 3. The far side

  The bridge goes down behind them: [[/save binary]]{leap clear}. Ask each player what they will do about the
  keeper, then click **End the scene** on the Table and make camp. A [[/rest]]{Long Rest} sets Grit back to 0, so warn them before you click.

  From here, the **Save**, **Consequence** and **Table** buttons in the chat panel do all that these links did.
  The @UUID[Compendium.facts-and-grit.journals.JournalEntry.fgRulesJournal00]{rules} are a short read.

  </section>
