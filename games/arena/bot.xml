<!-- Where the player's bot would like to go. It walks, aims and fires only through the player's inputs. -->
<root BTCPP_format="4" main_tree_to_execute="Bot">
  <include path="roaming.xml"/>
  <BehaviorTree ID="Bot">
    <Perceive by_sound="false" target="{target}" visible="{visible}" noise="{noise}" predicted="{predicted}">
      <Vitals health="{health}">
        <Fallback>
          <Observe when="!is_set(target)" aborts="both">
            <SubTree ID="Roam" _autoremap="true"/>
          </Observe>
          <Observe key="{visible}" is="true" aborts="both">
            <Sequence>
              <RunQuery query="combat" result="{step}"/>
              <SetState state="strafe"/>
              <MoveTo target="{step}" tolerance="0.8"/>
            </Sequence>
          </Observe>
          <Sequence>
            <SetState state="chase"/>
            <ForceSuccess><TimeLimit seconds="1"><MoveTo target="{predicted}" tolerance="2"/></TimeLimit></ForceSuccess>
          </Sequence>
        </Fallback>
      </Vitals>
    </Perceive>
  </BehaviorTree>
</root>
