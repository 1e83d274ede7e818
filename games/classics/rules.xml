<FlowGraph>
  <Blackboard>
    <Key name="routs" type="integer" default="0"/>
    <Key name="escapes" type="integer" default="0"/>
  </Blackboard>

  <!-- Whoever crosses the middle of the crypt, and is no monster, lets out those in the closet. -->
  <AreaTrigger name="middle" area="crypt_middle"/>
  <FactionCheck name="is_husk" faction="husks"/>
  <FactionCheck name="is_brute" faction="brutes"/>
  <FactionCheck name="is_priest" faction="priests"/>
  <SetLink name="open_closet" link="closet"/>
  <Agents name="shut_in" named="husk_closet"/>
  <SetKey name="release" key="lure" at="crypt"/>
  <Wire from="middle.enter" to="is_husk"/>
  <Wire from="is_husk.no" to="is_brute"/>
  <Wire from="is_brute.no" to="is_priest"/>
  <Wire from="is_priest.no" to="open_closet shut_in"/>
  <Wire from="shut_in.each" to="release"/>

  <!-- The squad hears the player come into the lobby. -->
  <AreaTrigger name="lobby" area="lobby_door"/>
  <FactionCheck name="is_intruder" faction="player"/>
  <Agents name="squad" faction="squad"/>
  <Send name="alarm" message="Alarm"/>
  <Wire from="lobby.enter" to="is_intruder"/>
  <Wire from="is_intruder.yes" to="squad"/>
  <Wire from="squad.each" to="alarm"/>

  <!-- The way out opens once the squad has no leader, also to one who stands in it already. -->
  <Start name="start"/>
  <OnAgent name="anybody"/>
  <Agents name="leaders" named="leader"/>
  <If name="is_leaderless" condition="value == 0 and routs == 0"/>
  <Script name="rout" code="routs += 1"/>
  <Agents name="waiting" area="exit"/>
  <Wire from="start anybody.died" to="leaders"/>
  <Wire from="leaders.done" to="is_leaderless"/>
  <Wire from="is_leaderless.yes" to="rout way_out.open waiting"/>

  <AreaTrigger name="exit" area="exit"/>
  <FactionCheck name="is_player" faction="player"/>
  <Gate name="way_out" open="false"/>
  <Script name="escape" code="escapes += 1"/>
  <Wire from="exit.enter waiting.each" to="is_player"/>
  <Wire from="is_player.yes" to="way_out"/>
  <Wire from="way_out" to="escape"/>
</FlowGraph>
