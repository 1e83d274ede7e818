<root BTCPP_format="4">
  <BehaviorTree ID="Open">
    <Sequence>
      <PlayAnimation animation="try the handle" seconds="0.7"/>
      <IsLinkOpen link="office"/>
    </Sequence>
  </BehaviorTree>
</root>
