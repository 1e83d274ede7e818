<!-- Where the player's bot would like to go. It walks, aims and fires only through the player's inputs. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Bot">
    <Blackboard>
      <Key name="home" type="vector"/>
      <Key name="enemy_flag" type="vector"/>
      <Key name="waypoint" type="vector"/>
      <Key name="via" type="vector"/>
      <Key name="has_flag" type="bool" default="false"/>
    </Blackboard>
    <On message="FlagTaken" do="has_flag := true"/>
    <On message="Scored" do="has_flag := false"/>
    <Fallback>
      <Observe key="{has_flag}" is="true" aborts="both">
        <Sequence>
          <SetState state="ReturningToOwnFlag"/>
          <MoveTo target="{home}" gait="run"/>
        </Sequence>
      </Observe>
      <Sequence>
        <SetState state="GoingToEnemyFlag"/>
        <Wait seconds="1"/>
        <Script code="via := waypoint"/>
        <MoveTo target="{via}" tolerance="2"/>
        <MoveTo target="{enemy_flag}" tolerance="1"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
</root>
