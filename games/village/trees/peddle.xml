<!-- Selling wares at the far end of a road. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Peddle">
    <Sequence>
      <SetState state="travels"/>
      <MoveTo target="{spot}" tolerance="{radius}" gait="walk"/>
      <SetState state="sells"/>
      <Simplify>
        <Repeat num_cycles="-1">
          <Sequence>
            <ForceSuccess><Wander around="{spot}" radius="{radius}" speed="0.9"/></ForceSuccess>
            <Wait seconds="25" deviation="10"/>
          </Sequence>
        </Repeat>
        <Occupy/>
      </Simplify>
    </Sequence>
  </BehaviorTree>
</root>
