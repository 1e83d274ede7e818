<!-- Where the player's bot would like to go. It walks, aims and fires only through the player's inputs. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Bot">
    <Perceive by_sound="false" visible="{visible}">
      <Fallback>
        <Observe key="{visible}" is="true" aborts="both">
          <Sequence>
            <SetState state="strafe"/>
            <RunQuery query="strafe" result="{step}"/>
            <ForceSuccess><TimeLimit seconds="1.2"><MoveTo target="{step}" tolerance="0.8"/></TimeLimit></ForceSuccess>
          </Sequence>
        </Observe>
        <Sequence>
          <SetState state="advance"/>
          <FollowRoute mode="back_and_forth" tolerance="1"/>
        </Sequence>
      </Fallback>
    </Perceive>
  </BehaviorTree>
</root>
