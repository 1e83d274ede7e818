<root BTCPP_format="4">
  <BehaviorTree ID="Sit">
    <Sequence><MoveTo target="{spot}"/><Commit deed="theft"/><Cleanup><Occupy/><Wait seconds="1"/></Cleanup></Sequence>
  </BehaviorTree>
</root>
