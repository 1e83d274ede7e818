<root BTCPP_format="4">
  <BehaviorTree ID="Cross">
    <Sequence>
      <Cross/>
      <Wait seconds="1.5"/>
    </Sequence>
  </BehaviorTree>
</root>
