<root BTCPP_format="4">
  <BehaviorTree ID="Troll">
    <Perceive target="{target}" distance="{distance}">
      <Fallback>
        <Observe key="{target}" is="set" aborts="both">
          <Parallel>
            <Fallback>
              <Observe when="distance &lt; stop_within" aborts="both">
                <Sequence><SetState state="stand"/><KeepFacing target="{target}"/></Sequence>
              </Observe>
              <Sequence><SetState state="chase"/><MoveTo target="{target}"/></Sequence>
            </Fallback>
            <Repeat num_cycles="-1">
              <ForceSuccess><Perform move="attack" _failureIf="distance > attack_within"/></ForceSuccess>
            </Repeat>
          </Parallel>
        </Observe>
        <Sequence><SetState state="prowl"/><Wander radius="9" gait="walk"/></Sequence>
      </Fallback>
    </Perceive>
  </BehaviorTree>
</root>
