<!-- What a village offers for the evening: a tavern of its own or, if that is full, home. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Leisure">
    <Fallback>
      <Sequence>
        <FindRelated from="{object}" along="~inside" kind="tavern" offers="drink" pick="nearest" found="{place}"/>
        <Use behavior="drink" object="{place}"/>
      </Sequence>
      <Sequence>
        <FindRelated along="home" found="{place}"/>
        <Use behavior="rest" object="{place}"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
</root>
