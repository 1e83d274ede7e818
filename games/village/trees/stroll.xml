<!-- Passing the time on the green. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Stroll">
    <Sequence>
      <SetState state="goes to the green"/>
      <MoveTo target="{spot}" tolerance="{radius}" gait="walk"/>
      <SetState state="strolls"/>
      <Simplify>
        <Repeat num_cycles="-1">
          <Sequence>
            <ForceSuccess><Wander around="{spot}" radius="{radius}" speed="0.9"/></ForceSuccess>
            <Wait seconds="12" deviation="8"/>
          </Sequence>
        </Repeat>
        <Occupy/>
      </Simplify>
    </Sequence>
  </BehaviorTree>
</root>
