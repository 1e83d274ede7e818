<!-- One of the squad. Whatever it plans comes down to three states: go_to, animate and use_object. -->
<root BTCPP_format="4" main_tree_to_execute="Operative">
  <BehaviorTree ID="Operative">
    <On message="Alarm" do="is_alarmed := true"/>
    <On message="OnLeaderDown" do="is_routed := true"/>
    <On message="OnDamage" do="is_pinned := health &lt; 0.6"/>
    <Perceive target="{target}" visible="{visible}" distance="{distance}" position="{last_seen}">
      <Vitals health="{health}" loaded="{loaded}">
        <TakeRole roles="suppress flank suppress flank" when="is_set(target) and !is_routed" role="{role}">
          <Repeat num_cycles="-1">
            <Fallback>
              <SubTree ID="Plan" _autoremap="true"/>
              <Wait seconds="0.3"/>
            </Fallback>
          </Repeat>
        </TakeRole>
      </Vitals>
    </Perceive>
  </BehaviorTree>

  <BehaviorTree ID="Plan">
    <Planner interval="0.25" retry="4">
      <Fact name="is_out"/>
      <Fact name="is_routed"/>
      <Fact name="is_pinned"/>
      <Fact name="is_loaded" is="loaded > 0"/>
      <Fact name="sees_enemy" is="visible"/>
      <Fact name="has_won" is="!is_set(target)"/>
      <Fact name="has_patrolled" is="false"/>

      <Goal name="Escape" wants="!is_routed" priority="100"/>
      <Goal name="GetCover" wants="!is_pinned" priority="is_set(target) ? 100 * (1 - health) : 0"/>
      <Goal name="KillEnemy" wants="has_won" priority="35 + max(0, 30 - 5 * distance)"/>
      <Goal name="Sally" wants="is_out" priority="marches or is_alarmed ? 10 : 0"/>
      <Goal name="Patrol" wants="has_patrolled" priority="is_out ? 1 : 0"/>

      <!-- Each way out is tried, and fails, before a dearer one is planned. -->
      <Step name="open_door" effects="is_out" cost="1" when="!tried_handle">
        <SubTree ID="Breach" _autoremap="true" what="{door}" at="{at_door}" how="open" _onFailure="tried_handle := true"/>
      </Step>
      <Step name="unlock_door" effects="is_out" cost="2" when="!tried_key">
        <SubTree ID="Breach" _autoremap="true" what="{door}" at="{at_door}" how="unlock" _onFailure="tried_key := true"/>
      </Step>
      <Step name="smash_door" effects="is_out" cost="4" when="!tried_boot">
        <SubTree ID="Breach" _autoremap="true" what="{door}" at="{at_door}" how="smash" _onFailure="tried_boot := true"/>
      </Step>
      <Step name="take_window" effects="is_out" cost="8">
        <SubTree ID="Breach" _autoremap="true" what="{window}" at="{at_window}" how="climb"/>
      </Step>

      <Step name="melee" requires="sees_enemy" effects="has_won" cost="distance" when="distance &lt; 5">
        <SubTree ID="GoTo" place="{target}" within="0.7"/>
        <SetState state="animate"/>
        <SimpleParallel><Perform move="attack"/><KeepFacing target="{target}"/></SimpleParallel>
      </Step>
      <Step name="suppress" requires="is_out is_loaded" effects="has_won" cost="3" when="role == 'suppress' and distance > 3">
        <RunQuery query="firing_cover" result="{spot}"/>
        <ClaimSpot spot="{spot}">
          <Sequence>
            <SubTree ID="GoTo" place="{spot}" within="0.1"/>
            <SetState state="animate"/>
            <Shoot mode="forced" seconds="2.5" _while="loaded > 0"/>
          </Sequence>
        </ClaimSpot>
      </Step>
      <Step name="flank" requires="is_out is_loaded" effects="has_won" cost="3" when="role == 'flank' and distance > 3">
        <RunQuery query="flank" result="{spot}"/>
        <ClaimSpot spot="{spot}">
          <Sequence>
            <Fire><SubTree ID="GoTo" place="{spot}" within="0.8"/></Fire>
            <SetState state="animate"/>
            <Shoot seconds="2.5" patience="1" _while="loaded > 0"/>
          </Sequence>
        </ClaimSpot>
      </Step>
      <Step name="shoot" requires="sees_enemy is_loaded" effects="has_won" cost="4">
        <SetState state="animate"/>
        <Shoot seconds="1.2" patience="0.6"/>
      </Step>
      <Step name="search" requires="is_out" effects="sees_enemy" cost="3">
        <SubTree ID="GoTo" place="{last_seen}" within="2" _while="!visible"/>
        <LookAround seconds="1" _while="!visible"/>
      </Step>
      <Step name="reload" effects="is_loaded" cost="1">
        <SetState state="animate"/>
        <Reload/>
      </Step>
      <Step name="take_cover" effects="!is_pinned" cost="1">
        <RunQuery query="cover" result="{spot}"/>
        <ClaimSpot spot="{spot}">
          <Sequence _cleanup="StandUp">
            <SubTree ID="GoTo" place="{spot}" within="0.1"/>
            <SetState state="animate"/>
            <SetStance stance="crouch"/>
            <Fallback><Reload/><Wait seconds="1"/></Fallback>
          </Sequence>
        </ClaimSpot>
      </Step>
      <Step name="flee" effects="!is_routed" cost="1">
        <SetState state="go_to"/>
        <ForceSuccess><TimeLimit seconds="6"><Flee from="{last_seen}" distance="25"/></TimeLimit></ForceSuccess>
        <SetState state="animate"/>
        <PlayAnimation animation="cower" seconds="3"/>
      </Step>
      <Step name="patrol" effects="has_patrolled" cost="1">
        <ForceSuccess><Reload/></ForceSuccess>
        <SetState state="go_to"/>
        <ForceSuccess>
          <TimeLimit seconds="8">
            <IfThenElse>
              <ScriptCondition code="marches == true"/>
              <Wander around="{objective}" radius="10" gait="run"/>
              <Wander around="{outside}" radius="7" gait="walk"/>
            </IfThenElse>
          </TimeLimit>
        </ForceSuccess>
        <LookAround seconds="1"/>
      </Step>
    </Planner>
  </BehaviorTree>

  <BehaviorTree ID="GoTo">
    <Blackboard><Key name="place" type="place"/><Key name="within" type="number"/></Blackboard>
    <Sequence>
      <SetState state="go_to"/>
      <TimeLimit seconds="9"><MoveTo target="{place}" tolerance="{within}"/></TimeLimit>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Breach">
    <Sequence>
      <SubTree ID="GoTo" place="{at}" within="1.5"/>
      <SetState state="use_object"/>
      <Use object="{what}" behavior="{how}" value="{has_key}"/>
      <Wait seconds="0.1"/>
      <ForceSuccess><SubTree ID="GoTo" place="{outside}" within="7"/></ForceSuccess>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="StandUp">
    <SetStance stance="stand"/>
  </BehaviorTree>
</root>
