<FlowGraph>
  <Blackboard>
    <Key name="score" type="integer" default="0"/>
    <Key name="carrier" type="agent"/>
  </Blackboard>

  <!-- Three raiders set out, each by a waypoint that is picked for it. -->
  <Start name="start"/>
  <Spawn name="raiders" template="raider" count="3"/>
  <Pick name="waypoint" among="north south"/>
  <SetKey name="by_waypoint" key="AI.combatMove.position" at="{value}"/>
  <SetKey name="to_shrine" key="AI.holdPosition.position" at="shrine"/>
  <Wire from="start" to="raiders"/>
  <Wire from="raiders" to="waypoint to_shrine"/>
  <Wire from="waypoint" to="by_waypoint"/>

  <!-- One raider at a time can take the flag. -->
  <AreaTrigger name="at_flag" area="at_flag"/>
  <FactionCheck name="is_raider" faction="Raiders"/>
  <Gate name="flag_is_home" once="true"/>
  <Attach name="flag" prop="flag"/>
  <Script name="note_carrier" code="carrier := agent"/>
  <SetKey name="to_camp" key="AI.holdPosition.position" at="camp"/>
  <Send name="taken" message="FlagTaken"/>
  <Wire from="at_flag.enter" to="is_raider"/>
  <Wire from="is_raider.yes" to="flag_is_home"/>
  <Wire from="flag_is_home" to="flag.attach note_carrier to_camp taken"/>

  <!-- Its carrier scores at the camp, and raids again. -->
  <AreaTrigger name="at_camp" area="at_camp"/>
  <If name="is_carrier" condition="agent == carrier"/>
  <Script name="count" code="score += 1; unset(carrier); 'Score: ' .. score"/>
  <Show name="board" text="{value}"/>
  <Send name="scored" message="Scored"/>
  <Wire from="at_camp.enter" to="is_carrier"/>
  <Wire from="is_carrier.yes" to="count flag.home flag_is_home.open waypoint to_shrine scored"/>
  <Wire from="count" to="board"/>

  <!-- A raider that the warden seizes is replaced, and any flag that it had goes home. -->
  <OnMessage name="seized" message="Seized"/>
  <Script name="thief" code="value" agent="{value}"/>
  <Despawn name="remove"/>
  <Delay name="later" seconds="5"/>
  <Spawn name="another" template="raider"/>
  <Wire from="seized" to="thief"/>
  <Wire from="thief" to="remove"/>
  <Wire from="remove" to="later"/>
  <Wire from="later" to="another"/>
  <Wire from="another" to="waypoint to_shrine"/>
  <Wire from="flag.lost" to="flag.home flag_is_home.open"/>
</FlowGraph>
