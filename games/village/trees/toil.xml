<!-- Any work that is done standing at one thing. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Toil">
    <Sequence>
      <Script code="user := self()"/>
      <SetState state="goes to work"/>
      <MoveTo target="{spot}" facing="{facing}" tolerance="0.15" gait="walk" stay_put="true"/>
      <SetState state="{doing}"/>
      <Cleanup>
        <Sequence><Send to="{user}" message="Settled" value="true"/><Occupy/></Sequence>
        <Sequence><Send to="{user}" message="Settled" value="false"/><Stop/></Sequence>
      </Cleanup>
    </Sequence>
  </BehaviorTree>
</root>
