<!-- A player who only walks forward and presses both attacks, or else holds the first. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Spammer">
    <Perceive target="{target}" distance="{distance}">
      <Parallel>
        <Repeat num_cycles="-1"><ForceSuccess><MoveTo target="{target}" tolerance="0.6"/></ForceSuccess></Repeat>
        <Repeat num_cycles="-1">
          <ForceSuccess>
            <Fallback>
              <Sequence _failureIf="!lunges or !(distance &lt; 5.5)"><CanPerform move="special"/><Perform move="special"/></Sequence>
              <Perform move="attack" chains="true" _failureIf="lunges and !(distance &lt; 3)"/>
            </Fallback>
          </ForceSuccess>
        </Repeat>
      </Parallel>
    </Perceive>
  </BehaviorTree>
</root>
