<!-- The user's value says whether it has the key. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Unlock">
    <Sequence>
      <PlayAnimation animation="look for the key" seconds="1"/>
      <ScriptCondition code="value == true"/>
      <SetLink link="office"/>
    </Sequence>
  </BehaviorTree>
</root>
