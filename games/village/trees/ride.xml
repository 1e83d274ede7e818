<!-- A courier rides to the stable's destination and back. The horse finds the way. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Ride">
    <Sequence>
      <FindRelated along="~owner" found="{horse}"/>
      <FindRelated from="{object}" along="destination" found="{destination}"/>
      <SetState state="goes to the stable"/>
      <MoveTo target="{horse}" tolerance="0.5" gait="walk"/>
      <Cleanup>
        <Sequence>
          <Relate relation="rides" to="{horse}"/>
          <SetState state="rides"/>
          <Send message="Go" to="{horse}" value="{destination}"/>
          <WaitFor message="Arrived"/>
          <Wait seconds="30"/>
          <Send message="Go" to="{horse}" value="{object}"/>
          <WaitFor message="Arrived"/>
        </Sequence>
        <Sequence>
          <Unrelate relation="rides"/>
          <Send message="Free" to="{horse}"/>
          <SetState state="dismounts"/>
        </Sequence>
      </Cleanup>
      <Use behavior="stroll"/>
    </Sequence>
  </BehaviorTree>
</root>
