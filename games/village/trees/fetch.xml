<!-- Drawing water. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Fetch">
    <Sequence>
      <SetState state="goes to the well"/>
      <MoveTo target="{spot}" facing="{facing}" gait="walk"/>
      <SetState state="draws water"/>
      <PlayAnimation animation="draw water" seconds="20"/>
      <SetState state="carries water"/>
      <FindRelated along="home" found="{home}"/>
      <MoveTo target="{home}" tolerance="2" gait="walk"/>
    </Sequence>
  </BehaviorTree>
</root>
