<!-- What a village offers for the evening: a tavern of its own, or else a stroll. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Leisure">
    <Fallback>
      <Sequence>
        <FindRelated from="{object}" along="~inside" kind="tavern" offers="drink" pick="nearest" found="{tavern}"/>
        <Use behavior="drink" object="{tavern}"/>
      </Sequence>
      <Use behavior="loiter"/>
    </Fallback>
  </BehaviorTree>
</root>
