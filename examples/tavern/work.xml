<!-- Any work that is done standing in one place. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Work">
    <Sequence>
      <SetState state="goes to work"/>
      <MoveTo target="{spot}" facing="{facing}" gait="walk" stay_put="true"/>
      <SetState state="works"/>
      <Occupy/>
    </Sequence>
  </BehaviorTree>
</root>
