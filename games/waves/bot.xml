<!-- Where one on the players' side goes. The player's bot aims and fires only through the player's inputs. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Bot">
    <Perceive target="{target}" visible="{visible}">
      <Vitals health="{health}">
        <Fallback>
          <Sequence _skipIf="health > 0.5">
            <RunQuery query="health" result="{goal}"/>
            <SetState state="heal"/>
            <TimeLimit seconds="8"><MoveTo target="{goal}" tolerance="0.5"/></TimeLimit>
          </Sequence>
          <Observe key="{visible}" is="true" aborts="both">
            <Sequence>
              <RunQuery query="kite" result="{goal}"/>
              <SetState state="strafe"/>
              <ForceSuccess><TimeLimit seconds="1.5"><MoveTo target="{goal}" tolerance="0.8"/></TimeLimit></ForceSuccess>
            </Sequence>
          </Observe>
          <Observe key="{target}" is="set" aborts="both">
            <Sequence>
              <SetState state="hunt"/>
              <ForceSuccess><TimeLimit seconds="1"><MoveTo target="{target}" tolerance="3"/></TimeLimit></ForceSuccess>
            </Sequence>
          </Observe>
          <Sequence>
            <SetState state="wait"/>
            <ForceSuccess><Wander around="0, 0, 0" radius="7" gait="run"/></ForceSuccess>
            <Wait seconds="1"/>
          </Sequence>
        </Fallback>
      </Vitals>
    </Perceive>
  </BehaviorTree>
</root>
