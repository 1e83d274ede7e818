<BehaviorTree>
  <Variables><Variable name="Alarmed"/></Variables>
  <SignalVariables><Signal name="OnEnemySeen" variable="Alarmed" value="true"/></SignalVariables>
  <Root>
    <StateMachine>
      <State name="Lurk">
        <Transitions><Transition to="Attack" onEvent="OnEnemySeen"/></Transitions>
        <BehaviorTree><Sequence><ExecuteLua code="local wary = 1"/><Wait duration="1" variation="1"/></Sequence></BehaviorTree>
      </State>
      <State name="Attack">
        <BehaviorTree><Loop><Shoot at="Target" fireMode="Burst" duration="2"/></Loop></BehaviorTree>
      </State>
    </StateMachine>
  </Root>
</BehaviorTree>
