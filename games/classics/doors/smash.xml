<root BTCPP_format="4">
  <BehaviorTree ID="Smash">
    <Sequence>
      <PlayAnimation animation="kick the door" seconds="1.2"/>
      <MakeNoise range="25"/>
      <SetLink link="office"/>
    </Sequence>
  </BehaviorTree>
</root>
