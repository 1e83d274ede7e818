<root BTCPP_format="4">
  <BehaviorTree ID="Climb">
    <Sequence>
      <PlayAnimation animation="break the shutter" seconds="0.8"/>
      <SetLink link="window"/>
    </Sequence>
  </BehaviorTree>
</root>
