<!-- The captain leads the guards round the wall, from each post to the next. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Patrol">
    <Sequence>
      <SetState state="patrols"/>
      <LeadFormation shape="wedge" spacing="1.3"/>
      <FindRelated from="{object}" along="~inside" kind="post" pick="nearest" found="{post}"/>
      <Repeat num_cycles="-1">
        <Sequence>
          <MoveTo target="{post}" tolerance="1" gait="walk"/>
          <Wait seconds="6"/>
          <FindRelated from="{post}" along="next" found="{post}"/>
        </Sequence>
      </Repeat>
    </Sequence>
  </BehaviorTree>
</root>
