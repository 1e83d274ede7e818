<!-- Standing about in the middle of a village. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Loiter">
    <Sequence>
      <SetState state="loiters"/>
      <Wander around="{spot}" radius="2" gait="walk"/>
      <Wait seconds="30" deviation="10"/>
    </Sequence>
  </BehaviorTree>
</root>
