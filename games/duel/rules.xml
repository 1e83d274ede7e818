<!-- The rounds. The game writes who fights into the first four keys. -->
<FlowGraph>
  <Blackboard>
    <Key name="first_kind" type="name"/>
    <Key name="first_name" type="name"/>
    <Key name="second_kind" type="name"/>
    <Key name="second_name" type="name"/>
    <Key name="rounds" type="integer" default="0"/>
    <Key name="first_wins" type="integer" default="0"/>
    <Key name="second_wins" type="integer" default="0"/>
    <Key name="winner" type="agent"/>
  </Blackboard>

  <!-- A tick after a death, whoever is left has won. If both have fallen, it is a draw. -->
  <OnAgent name="fighter"/>
  <Gate name="round" once="true"/>
  <Delay name="fall" seconds="0"/>
  <Script name="count" code="rounds += 1; unset(winner)"/>
  <Agents name="standing"/>
  <Script name="crown" code="winner := agent"/>
  <FactionCheck name="is_first" faction="red"/>
  <Script name="first_scores" code="first_wins += 1"/>
  <Script name="second_scores" code="second_wins += 1"/>
  <Announce name="verdict" type="round_ended" value="{winner}" as="winner"/>
  <Wire from="fighter.died" to="round"/>
  <Wire from="round" to="fall"/>
  <Wire from="fall" to="count standing"/>
  <Wire from="standing.each" to="crown is_first"/>
  <Wire from="is_first.yes" to="first_scores"/>
  <Wire from="is_first.no" to="second_scores"/>
  <Wire from="standing.done" to="verdict rest"/>

  <!-- Then both begin anew. -->
  <Delay name="rest" seconds="2.5"/>
  <Agents name="left" dead="true"/>
  <Despawn name="leave"/>
  <Delay name="gone" seconds="0"/>
  <Spawn name="first" template="{first_kind}" called="{first_name}"/>
  <Spawn name="second" template="{second_kind}" called="{second_name}"/>
  <Wire from="rest" to="left gone"/>
  <Wire from="left.each" to="leave"/>
  <Wire from="gone" to="first second round.open"/>
</FlowGraph>
