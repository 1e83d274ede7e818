<!-- It keeps to its owner's heel. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Dog">
    <Fallback>
      <Sequence>
        <FindRelated along="owner ~dog" found="{owner}"/>
        <SetState state="heels"/>
        <KeepFormation leader="{owner}"/>
      </Sequence>
      <Sequence><SetState state="waits"/><Wait seconds="3"/></Sequence>
    </Fallback>
  </BehaviorTree>
</root>
