<!-- It runs for whoever comes to the door's link, and the door is open from Cross to the end. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Door">
    <Sequence>
      <PlayAnimation animation="open the door" seconds="0.3"/>
      <Cross/>
      <Wait seconds="0.8"/>
    </Sequence>
  </BehaviorTree>
</root>
