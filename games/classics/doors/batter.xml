<!-- What smashing comes to with a door of steel. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Batter">
    <Sequence>
      <PlayAnimation animation="kick the door" seconds="1.2"/>
      <MakeNoise range="25"/>
      <AlwaysFailure/>
    </Sequence>
  </BehaviorTree>
</root>
