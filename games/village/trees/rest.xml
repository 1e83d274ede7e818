<!-- An evening at home: on the bench if there is room, and else in bed early. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Rest">
    <Sequence>
      <SetState state="goes home"/>
      <Fallback>
        <Use behavior="sit"/>
        <Use behavior="sleep"/>
      </Fallback>
    </Sequence>
  </BehaviorTree>
</root>
