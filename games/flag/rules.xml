<FlowGraph>
  <Blackboard>
    <Key name="red" type="integer" default="0"/>
    <Key name="blue" type="integer" default="0"/>
    <Key name="red_carrier" type="agent"/>
    <Key name="blue_carrier" type="agent"/>
  </Blackboard>

  <!-- Each time a soldier enters a state, the waypoint of its next trip is picked. -->
  <OnAgent name="soldier"/>
  <Pick name="waypoint" among="north yard bridge south"/>
  <SetKey name="give_waypoint" key="waypoint" at="{value}"/>
  <Wire from="soldier.spawned soldier.state" to="waypoint"/>
  <Wire from="waypoint" to="give_waypoint"/>

  <!-- What the carrier, the host and the screen are told. -->
  <Send name="tell_taken" message="FlagTaken"/>
  <Send name="tell_scored" message="Scored"/>
  <Announce name="taken" type="flag_taken"/>
  <Announce name="scored" type="scored"/>
  <Start name="start"/>
  <Script name="score" code="'Red ' .. red .. ' : ' .. blue .. ' Blue'"/>
  <Show name="board" text="{value}"/>
  <Wire from="start" to="score"/>
  <Wire from="score" to="board"/>

  <!-- One of red's at a time can take blue's flag, and scores by bringing it home. -->
  <AreaTrigger name="at_blue_flag" area="at_blue_flag"/>
  <Agents name="waiting_for_blue_flag" area="at_blue_flag"/>
  <FactionCheck name="is_red" faction="red"/>
  <Gate name="blue_flag_is_home" once="true"/>
  <Attach name="blue_flag" prop="blue_flag"/>
  <Script name="red_takes" code="red_carrier := agent"/>
  <If name="carries_blue_flag" condition="is_set(red_carrier) and agent == red_carrier"/>
  <Script name="red_scores" code="red += 1; unset(red_carrier)"/>
  <Wire from="at_blue_flag.enter waiting_for_blue_flag.each" to="is_red"/>
  <Wire from="is_red.yes" to="blue_flag_is_home"/>
  <Wire from="blue_flag_is_home" to="blue_flag.attach red_takes taken tell_taken"/>
  <Wire from="at_red_flag.enter" to="carries_blue_flag"/>
  <Wire from="carries_blue_flag.yes" to="red_scores blue_flag.home blue_flag_is_home.open scored tell_scored score waiting_for_blue_flag"/>
  <Wire from="blue_flag.lost" to="blue_flag.home blue_flag_is_home.open waiting_for_blue_flag"/>

  <!-- One of blue's at a time can take red's flag, and scores by bringing it home. -->
  <AreaTrigger name="at_red_flag" area="at_red_flag"/>
  <Agents name="waiting_for_red_flag" area="at_red_flag"/>
  <FactionCheck name="is_blue" faction="blue"/>
  <Gate name="red_flag_is_home" once="true"/>
  <Attach name="red_flag" prop="red_flag"/>
  <Script name="blue_takes" code="blue_carrier := agent"/>
  <If name="carries_red_flag" condition="is_set(blue_carrier) and agent == blue_carrier"/>
  <Script name="blue_scores" code="blue += 1; unset(blue_carrier)"/>
  <Wire from="at_red_flag.enter waiting_for_red_flag.each" to="is_blue"/>
  <Wire from="is_blue.yes" to="red_flag_is_home"/>
  <Wire from="red_flag_is_home" to="red_flag.attach blue_takes taken tell_taken"/>
  <Wire from="at_blue_flag.enter" to="carries_red_flag"/>
  <Wire from="carries_red_flag.yes" to="blue_scores red_flag.home red_flag_is_home.open scored tell_scored score waiting_for_red_flag"/>
  <Wire from="red_flag.lost" to="red_flag.home red_flag_is_home.open waiting_for_red_flag"/>
</FlowGraph>
