<!-- A bench seats its user, and has it stand up however the sitting ends. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Sit">
    <Sequence>
      <Script code="user := self()"/>
      <MoveTo target="{spot}" facing="{facing}" tolerance="0.15" gait="walk" stay_put="true"/>
      <Cleanup>
        <Sequence>
          <Send to="{user}" message="Settled" value="true"/>
          <SetState state="sits"/>
          <PlayAnimation animation="sit down"/>
          <Announce type="sat"/>
          <Occupy/>
        </Sequence>
        <Sequence>
          <SetState state="gets up"/>
          <PlayAnimation animation="stand up" seconds="0.7"/>
          <Announce type="stood"/>
          <Send to="{user}" message="Settled" value="false"/>
          <Stop/>
        </Sequence>
      </Cleanup>
    </Sequence>
  </BehaviorTree>
</root>
