<!-- Working a field. Far from any observer, staying in one place will do. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Hoe">
    <Sequence>
      <SetState state="goes to work"/>
      <MoveTo target="{spot}" tolerance="{radius}" gait="walk"/>
      <SetState state="hoes"/>
      <Simplify>
        <Repeat num_cycles="-1">
          <Sequence>
            <ForceSuccess><Wander around="{spot}" radius="{radius}" speed="0.7"/></ForceSuccess>
            <Wait seconds="10" deviation="4"/>
          </Sequence>
        </Repeat>
        <Occupy/>
      </Simplify>
    </Sequence>
  </BehaviorTree>
</root>
