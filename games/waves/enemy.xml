<!-- Every enemy. What was rolled for it is in its keys: movement, skill_target, attack_range and so on. -->
<root BTCPP_format="4" main_tree_to_execute="Enemy">
  <include path="movements.xml"/>
  <Blackboard>
    <Key name="movement" type="name" default="ground"/>
    <Key name="skill_target" type="name" default="self"/>
    <Key name="skill_carrier" type="name" default="aura"/>
    <Key name="skill_effect" type="name" default="heal"/>
    <Key name="attack_range" type="number" default="10"/>
    <Key name="attack_cooldown" type="number" default="2"/>
    <Key name="dodge_chance" type="number" default="0"/>
    <Key name="range_check" type="number" default="0.5"/> <!-- Seconds between looks at its foe. -->

    <Key name="life" type="number"/>
    <Key name="player" type="agent"/>  <!-- Its share of the players. -->
    <Key name="nearest" type="agent"/> <!-- Its foe if there is no player. -->
    <Key name="crier" type="agent"/>   <!-- Who has last called for help. -->
    <Key name="caller" type="agent"/>  <!-- Whose call it follows. -->
    <Key name="called_at" type="integer" default="0"/>
    <Key name="chosen" type="agent"/>  <!-- The ally or the fellow for whom its skill is meant. -->
    <Key name="foe" type="agent"/>     <!-- Whom it shoots at. -->
    <Key name="target" type="agent"/>  <!-- Whom it heads for. -->
    <Key name="stand_off" type="number" default="6"/>
    <Key name="distance" type="number"/>
    <Key name="visible" type="bool"/>
    <Key name="step" type="vector"/>
  </Blackboard>

  <BehaviorTree ID="Enemy">
    <On message="Help" sender="{crier}" do="caller := is_set(caller) ? caller : crier; called_at := caller == crier ? stamp() : called_at"/>
    <DodgeShots chance="{dodge_chance}">
      <Parallel>
        <Repeat num_cycles="-1"><SubTree ID="Choose" _autoremap="true"/></Repeat>
        <Repeat num_cycles="-1"><ForceSuccess><RunTree tree="{movement}" among="ground teleport flight" _autoremap="true"/></ForceSuccess></Repeat>
        <SubTree ID="Attack" _autoremap="true"/>
        <Repeat num_cycles="-1"><SubTree ID="UseSkill" _autoremap="true"/></Repeat>
        <ShareTargets tag="player" target="{player}"><AlwaysRunning/></ShareTargets>
      </Parallel>
    </DodgeShots>
  </BehaviorTree>

  <BehaviorTree ID="Choose">
    <Perceive target="{nearest}" interval="1">
      <Vitals health="{life}" interval="1">
        <Sequence>
          <!-- A call holds until it is answered, the caller is gone, or it is not repeated. -->
          <Fallback _skipIf="!is_set(caller)">
            <IsAt target="{caller}" radius="100" _failureIf="since(called_at) > 7"/>
            <Script code="unset(caller)"/>
          </Fallback>
          <Fallback>
            <RunQuery query="ally" entity="{chosen}" _failureIf="skill_target != 'ally'"/>
            <Sequence _failureIf="skill_target != 'fellow'">
              <CanCast/>
              <IfThenElse>
                <ScriptCondition code="skill_effect == 'heal'"/>
                <Fallback>
                  <RunQuery query="most_hurt" entity="{chosen}"/>
                  <Script code="chosen := caller" _failureIf="!is_set(caller)"/>
                </Fallback>
                <RunQuery query="unblessed" entity="{chosen}"/>
              </IfThenElse>
            </Sequence>
            <Script code="unset(chosen)"/>
          </Fallback>
          <Script _skipIf="!is_set(nearest)" code="
            foe := is_set(chosen) and skill_target == 'ally' ? chosen : is_set(player) ? player : nearest;
            target := is_set(chosen) ? chosen : foe;
            stand_off := target != foe or (skill_carrier == 'aura' and skill_target != 'self' and skill_target != 'fellow') ? 3 : attack_range / 2"/>
          <ForceSuccess>
            <Cooldown seconds="5"><Broadcast message="Help" range="60" _failureIf="life > 0.5"/></Cooldown>
          </ForceSuccess>
          <Wait seconds="0.5" deviation="0.1"/>
        </Sequence>
      </Vitals>
    </Perceive>
  </BehaviorTree>

  <BehaviorTree ID="Attack">
    <Parallel>
      <!-- A service's interval cannot be a key, so this one measures each time that it is entered. -->
      <Repeat num_cycles="-1">
        <Measure target="{foe}" distance="{distance}" visible="{visible}" interval="3600"><Wait seconds="{range_check}"/></Measure>
      </Repeat>
      <Repeat num_cycles="-1">
        <Fallback>
          <Observe when="visible and distance &lt;= attack_range" aborts="lower">
            <Sequence>
              <Shoot target="{foe}" once="true" seconds="1"/>
              <Wait seconds="{attack_cooldown}"/>
            </Sequence>
          </Observe>
          <Wait seconds="0.5"/>
        </Fallback>
      </Repeat>
    </Parallel>
  </BehaviorTree>

  <BehaviorTree ID="UseSkill">
    <Sequence>
      <Wait seconds="0.5" deviation="0.2"/>
      <ForceSuccess>
        <IfThenElse>
          <ScriptCondition code="skill_target == 'self'"/>
          <Cast _failureIf="skill_effect == 'heal' ? life > 0.95 : !visible"/>
          <Cast target="{target}" _failureIf="skill_target == 'fellow' and !is_set(chosen)" _onSuccess="unset(caller)"/>
        </IfThenElse>
      </ForceSuccess>
    </Sequence>
  </BehaviorTree>
</root>
