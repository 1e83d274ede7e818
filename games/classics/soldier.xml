<!-- Condition bits pick a list of tasks, and each list names the bits that may cancel it. -->
<root BTCPP_format="4" main_tree_to_execute="Soldier">
  <BehaviorTree ID="Soldier">
    <On message="OnDamage" value="{damage}" do="is_shaken := damage >= 10 or health &lt; 0.5"/>
    <Perceive target="{target}" visible="{visible}" distance="{distance}" position="{last_seen}">
      <Vitals health="{health}" loaded="{loaded}" weapon="{weapon}">
        <Parallel>
          <Repeat num_cycles="-1">
            <Sequence name="look about">
              <Fallback><RunQuery query="feared" entity="{feared}"/><Script code="unset(feared)"/></Fallback>
              <Fallback><RunQuery query="food" result="{food}"/><Script code="unset(food)"/></Fallback>
              <Wait seconds="0.4"/>
            </Sequence>
          </Repeat>
          <Repeat num_cycles="-1"><ForceSuccess><SubTree ID="Orders" _autoremap="true"/></ForceSuccess></Repeat>
        </Parallel>
      </Vitals>
    </Perceive>
  </BehaviorTree>

  <BehaviorTree ID="Orders">
    <Schedules>
      <Bit name="no_ammo" when="weapon == 'carbine' and loaded == 0"/>
      <Bit name="enemy_seen" when="visible"/>
      <Bit name="enemy_hidden" when="is_set(target) and !visible"/>
      <Bit name="enemy_too_far" when="distance > 17"/>
      <Bit name="heavy_damage" when="is_shaken"/>
      <Bit name="sees_hated" when="visible and !is_set(feared)"/>
      <Bit name="sees_feared" when="is_set(feared)"/>
      <Bit name="smells_food" when="is_set(food)"/>
      <Bit name="may_throw" when="distance > 6 and !(now() &lt; next_grenade)"/>
      <Bit name="may_run" when="!(now() &lt; next_run)"/>

      <Schedule name="cover_and_reload" needs="heavy_damage no_ammo" on_failure="reload">
        <SubTree ID="TakeCover" _autoremap="true"/>
      </Schedule>
      <Schedule name="take_cover" needs="heavy_damage"><SubTree ID="TakeCover" _autoremap="true"/></Schedule>
      <Schedule name="flee" needs="sees_feared may_run">
        <Script code="next_run := now() + 5"/>
        <TimeLimit seconds="1.5"><Flee from="{feared}" distance="7"/></TimeLimit>
      </Schedule>
      <Schedule name="reload" needs="no_ammo" interrupts="heavy_damage"><Wait seconds="0.25"/><Reload/></Schedule>
      <Schedule name="close_in" needs="enemy_too_far" interrupts="!enemy_too_far heavy_damage sees_feared">
        <SubTree ID="Approach" _autoremap="true"/>
      </Schedule>
      <Schedule name="attack" needs="sees_hated" interrupts="no_ammo heavy_damage enemy_hidden sees_feared" on_failure="sidestep">
        <Shoot weapon="carbine" seconds="2.5" patience="0.5"/>
      </Schedule>
      <Schedule name="last_stand" needs="enemy_seen" interrupts="no_ammo enemy_hidden" on_failure="sidestep">
        <Shoot weapon="carbine" seconds="1.5" patience="0.5"/>
      </Schedule>
      <Schedule name="throw_grenade" needs="enemy_hidden may_throw" interrupts="heavy_damage">
        <Script code="next_grenade := now() + 7"/>
        <LimitUsers scope="grenade">
          <Shoot weapon="grenade" target="{last_seen}" mode="forced" once="true" seconds="1.2"/>
        </LimitUsers>
        <Draw weapon="carbine"/>
        <Wait seconds="1.5"/>
      </Schedule>
      <Schedule name="hunt" needs="enemy_hidden" interrupts="enemy_seen heavy_damage">
        <SubTree ID="Approach" _autoremap="true"/>
      </Schedule>
      <Schedule name="eat" needs="smells_food" interrupts="enemy_seen enemy_hidden heavy_damage !smells_food">
        <TimeLimit seconds="8"><MoveTo target="{food}" gait="run"/></TimeLimit>
      </Schedule>
      <Schedule name="patrol" interrupts="enemy_seen enemy_hidden heavy_damage smells_food">
        <Draw weapon="carbine"/>
        <ForceSuccess><Reload/></ForceSuccess>
        <ForceSuccess>
          <TimeLimit seconds="8">
            <IfThenElse>
              <ScriptCondition code="marches == true"/>
              <Wander around="{objective}" radius="10" gait="run"/>
              <Wander around="{post}" radius="11" gait="walk"/>
            </IfThenElse>
          </TimeLimit>
        </ForceSuccess>
        <LookAround seconds="1.5"/>
      </Schedule>
      <Schedule name="sidestep" interrupts="heavy_damage">
        <RunQuery query="strafe" result="{step}"/>
        <TimeLimit seconds="1.2"><MoveTo target="{step}" tolerance="0.6"/></TimeLimit>
      </Schedule>
    </Schedules>
  </BehaviorTree>

  <!-- It reloads only once it is there. -->
  <BehaviorTree ID="TakeCover">
    <Sequence _cleanup="Recover">
      <RunQuery query="cover" result="{step}"/>
      <ClaimSpot spot="{step}">
        <Sequence>
          <TimeLimit seconds="5"><MoveTo target="{step}" tolerance="0.1"/></TimeLimit>
          <SetStance stance="crouch"/>
          <Fallback><Reload/><Wait seconds="1"/></Fallback>
        </Sequence>
      </ClaimSpot>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Recover">
    <SetStance stance="stand" _post="is_shaken := false"/>
  </BehaviorTree>

  <BehaviorTree ID="Approach">
    <Sequence>
      <ForceSuccess><TimeLimit seconds="3"><MoveTo target="{target}" tolerance="2"/></TimeLimit></ForceSuccess>
      <Wait seconds="0.3"/>
    </Sequence>
  </BehaviorTree>
</root>
