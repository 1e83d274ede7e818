<!-- The yard before a tavern. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Stagger">
    <Sequence>
      <SetState state="goes to the tavern"/>
      <MoveTo target="{spot}" tolerance="{radius}" gait="walk"/>
      <SetState state="staggers"/>
      <Simplify>
        <Repeat num_cycles="-1">
          <Sequence>
            <ForceSuccess><TimeLimit seconds="7"><Wander around="{spot}" radius="{radius}" speed="0.5"/></TimeLimit></ForceSuccess>
            <Wait seconds="4" deviation="2"/>
          </Sequence>
        </Repeat>
        <Occupy/>
      </Simplify>
    </Sequence>
  </BehaviorTree>
</root>
