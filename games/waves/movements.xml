<!-- One leg of each way to get about. They read the keys target, foe and stand_off. -->
<root BTCPP_format="4">
  <BehaviorTree ID="ground">
    <Sequence>
      <SetState state="advance"/>
      <ForceSuccess><TimeLimit seconds="2"><MoveTo target="{target}" tolerance="{stand_off}"/></TimeLimit></ForceSuccess>
      <TimeLimit seconds="0.8">
        <IfThenElse>
          <RunQuery query="sidestep" target="{target}" result="{step}"/>
          <MoveTo target="{step}" tolerance="0.5"/>
          <Wander radius="4"/>
        </IfThenElse>
      </TimeLimit>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="teleport">
    <Sequence>
      <ForceSuccess>
        <Cooldown seconds="4">
          <Sequence>
            <RunQuery query="jump" target="{target}" result="{step}"/>
            <Teleport to="{step}" facing="{foe}"/>
          </Sequence>
        </Cooldown>
      </ForceSuccess>
      <SubTree ID="ground" _autoremap="true"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="flight">
    <Sequence>
      <SetState state="fly"/>
      <ForceSuccess><TimeLimit seconds="5"><MoveTo target="{target}" tolerance="{stand_off}"/></TimeLimit></ForceSuccess>
      <TimeLimit seconds="1"><Wander radius="3"/></TimeLimit>
    </Sequence>
  </BehaviorTree>
</root>
