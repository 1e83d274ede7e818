<!-- A horse's stall. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Stand">
    <Sequence>
      <SetState state="goes home"/>
      <MoveTo target="{spot}" facing="{facing}" gait="walk" stay_put="true"/>
      <SetState state="stands"/>
      <Occupy/>
    </Sequence>
  </BehaviorTree>
</root>
