<!-- A hunter keeps to no road, and has a dog at heel. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Hunt">
    <Cleanup>
      <Sequence>
        <SetState state="hunts"/>
        <LeadFormation shape="heel"/>
        <SetProfile profile="cross_country"/>
        <Repeat num_cycles="-1">
          <Sequence>
            <ForceSuccess><Wander around="{spot}" radius="300" gait="walk"/></ForceSuccess>
            <Wait seconds="30" deviation="15"/>
          </Sequence>
        </Repeat>
      </Sequence>
      <SetProfile profile="standard"/>
    </Cleanup>
  </BehaviorTree>
</root>
