<!-- A bed. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Sleep">
    <Sequence>
      <SetState state="goes to bed"/>
      <MoveTo target="{spot}" facing="{facing}" gait="walk" stay_put="true"/>
      <SetState state="sleeps"/>
      <Occupy/>
    </Sequence>
  </BehaviorTree>
</root>
