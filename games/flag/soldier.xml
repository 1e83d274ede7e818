<!-- A Modular Behavior Tree. The rules set entity.waypoint, and send FlagTaken and Scored. -->
<BehaviorTree>
  <Root>
    <StateMachine>

      <State name="IdleState">
        <Transitions>
          <Transition to="GoingToEnemyFlag" onEvent="Rested"/>
          <Transition to="ReturningToOwnFlag" onEvent="FlagTaken"/>
        </Transitions>
        <BehaviorTree>
          <Sequence>
            <Bubble message="Taking a breather." log="0"/>
            <SuppressFailure>
              <Sequence>
                <QueryTPS name="RandomPoint" register="RefPoint"/>
                <Move to="RefPoint" speed="Run" stopWithinDistance="1"/>
              </Sequence>
            </SuppressFailure>
            <Wait duration="1.5"/>
            <SendTransitionSignal name="Rested"/>
          </Sequence>
        </BehaviorTree>
      </State>

      <State name="GoingToEnemyFlag">
        <Transitions>
          <Transition to="ReturningToOwnFlag" onEvent="FlagTaken"/>
          <Transition to="SearchForEnemy" onEvent="NoFlagHere"/>
          <Transition to="AttackEnemy" onEvent="OnEnemySeen"/>
          <Transition to="AttackEnemy" onEvent="OnNewAttentionTarget"/>
          <Transition to="AttackEnemy" onEvent="OnBulletRain"/>
        </Transitions>
        <BehaviorTree>
          <Sequence>
            <!-- It may have seen one while it rested. -->
            <SuppressFailure>
              <IfCondition condition="HasTarget"><SendTransitionSignal name="OnEnemySeen"/></IfCondition>
            </SuppressFailure>
            <Bubble message="Going for their flag!" log="0"/>
            <SetAlertness value="0"/>
            <SuppressFailure>
              <LuaGate code="return entity:IsWaypointAhead(entity.enemy_flag)">
                <Sequence>
                  <ExecuteLua code="AI.SetRefPointPosition(entity.id, entity.waypoint)"/>
                  <Move to="RefPoint" speed="Sprint" stopWithinDistance="2"/>
                </Sequence>
              </LuaGate>
            </SuppressFailure>
            <ExecuteLua code="AI.SetRefPointPosition(entity.id, entity.enemy_flag)"/>
            <SuppressFailure><Move to="RefPoint" speed="Sprint" stopWithinDistance="1"/></SuppressFailure>
            <Wait duration="1.5"/>
            <SendTransitionSignal name="NoFlagHere"/>
          </Sequence>
        </BehaviorTree>
      </State>

      <State name="ReturningToOwnFlag">
        <Transitions>
          <Transition to="IdleState" onEvent="Scored"/>
        </Transitions>
        <BehaviorTree>
          <Sequence>
            <Bubble message="I have the flag!" log="0"/>
            <ExecuteLua code="AI.SetRefPointPosition(entity.id, entity.waypoint)"/>
            <SuppressFailure><Move to="RefPoint" speed="Run" stopWithinDistance="2"/></SuppressFailure>
            <ExecuteLua code="AI.SetRefPointPosition(entity.id, entity.home)"/>
            <LoopUntilSuccess><Move to="RefPoint" speed="Run" stopWithinDistance="1"/></LoopUntilSuccess>
            <Halt/>
          </Sequence>
        </BehaviorTree>
      </State>

      <State name="SearchForEnemy">
        <Transitions>
          <Transition to="GoingToEnemyFlag" onEvent="Searched"/>
          <Transition to="ReturningToOwnFlag" onEvent="FlagTaken"/>
          <Transition to="AttackEnemy" onEvent="OnEnemySeen"/>
          <Transition to="AttackEnemy" onEvent="OnNewAttentionTarget"/>
          <Transition to="AttackEnemy" onEvent="OnBulletRain"/>
        </Transitions>
        <BehaviorTree>
          <Sequence>
            <Bubble message="No flag here. Hunting!" log="0"/>
            <SetAlertness value="1"/>
            <ExecuteLua code="AI.SetRefPointPosition(entity.id, entity.waypoint)"/>
            <SuppressFailure><Move to="RefPoint" speed="Sprint" stopWithinDistance="2"/></SuppressFailure>
            <Wait duration="2.5"/>
            <SuppressFailure>
              <Sequence>
                <QueryTPS name="RandomPoint" register="RefPoint"/>
                <Move to="RefPoint" speed="Run" stopWithinDistance="1"/>
              </Sequence>
            </SuppressFailure>
            <Wait duration="1.5"/>
            <SendTransitionSignal name="Searched"/>
          </Sequence>
        </BehaviorTree>
      </State>

      <State name="AttackEnemy">
        <Transitions>
          <Transition to="ReturningToOwnFlag" onEvent="FlagTaken"/>
          <Transition to="GoingToEnemyFlag" onEvent="OnNoTarget"/>
          <Transition to="GoingToEnemyFlag" onEvent="FalseAlarm"/>
        </Transitions>
        <BehaviorTree>
          <Sequence>
            <Bubble message="Enemy!" log="0"/>
            <SetAlertness value="2"/>
            <ExecuteLua code="entity:DrawWeaponNow()"/>
            <Loop>
              <Selector>
                <IfCondition condition="HasTarget">
                  <Sequence>
                    <SuppressFailure><Move to="Target" speed="Run" stopWithinDistance="10"/></SuppressFailure>
                    <SuppressFailure><Shoot at="Target" fireMode="Burst" duration="2"/></SuppressFailure>
                    <Wait duration="0.5"/>
                  </Sequence>
                </IfCondition>
                <Sequence>
                  <Wait duration="1"/>
                  <SuppressFailure>
                    <IfCondition condition="not HasTarget"><SendTransitionSignal name="FalseAlarm"/></IfCondition>
                  </SuppressFailure>
                </Sequence>
              </Selector>
            </Loop>
          </Sequence>
        </BehaviorTree>
      </State>

    </StateMachine>
  </Root>
</BehaviorTree>
