<!-- A guard marches with the captain, or with none patrols alone. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Escort">
    <Fallback>
      <Sequence>
        <FindRelated along="captain" found="{captain}"/>
        <SetState state="patrols"/>
        <KeepFormation leader="{captain}"/>
        <AlwaysFailure/>
      </Sequence>
      <Use behavior="patrol"/>
    </Fallback>
  </BehaviorTree>
</root>
