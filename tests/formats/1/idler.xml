<root BTCPP_format="4">
  <BehaviorTree ID="Idler">
    <Routine activity="{activity}" place="{place}"><Use behavior="{activity}" object="{place}"/></Routine>
  </BehaviorTree>
</root>
