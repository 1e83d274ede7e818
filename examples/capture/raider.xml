<!-- The rules set the two positions, and send the signals. -->
<BehaviorTree>
  <Root>
    <StateMachine>
      <State name="Raid">
        <Transitions><Transition to="Escape" onEvent="FlagTaken"/></Transitions>
        <BehaviorTree>
          <Loop>
            <Sequence>
              <Wait duration="0.5" variation="2"/>
              <ExecuteLua code="AI.SetRefPointPosition(entity.id, entity.AI.combatMove.position)"/>
              <Move to="RefPoint" speed="Sprint" stopWithinDistance="2"/>
              <ExecuteLua code="AI.SetRefPointPosition(entity.id, entity.AI.holdPosition.position)"/>
              <Move to="RefPoint" speed="Sprint" stopWithinDistance="1"/>
            </Sequence>
          </Loop>
        </BehaviorTree>
      </State>
      <State name="Escape">
        <Transitions><Transition to="Raid" onEvent="Scored"/></Transitions>
        <BehaviorTree>
          <Sequence>
            <Bubble message="I have the flag!"/>
            <ExecuteLua code="AI.SetRefPointPosition(entity.id, entity.AI.holdPosition.position)"/>
            <Move to="RefPoint" speed="Run"/>
            <Halt/>
          </Sequence>
        </BehaviorTree>
      </State>
    </StateMachine>
  </Root>
</BehaviorTree>
