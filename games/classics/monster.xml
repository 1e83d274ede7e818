<!-- Every monster: a machine of life and death, with one of its doings inside. -->
<root BTCPP_format="4">
  <Blackboard>
    <Key name="pain_chance" type="integer" default="200"/> <!-- Out of 256. -->
    <Key name="gib_force" type="number" default="2"/>      <!-- In full healths. -->
    <Key name="has_missile" type="bool" default="false"/>
    <Key name="raises_the_dead" type="bool" default="false"/>

    <Key name="in_pain" type="bool" default="false"/>
    <Key name="force" type="number"/> <!-- Of the blow that killed it, in full healths. Unset while it lives. -->
    <Key name="lure" type="vector"/>  <!-- Where a trigger sends it. -->
    <Key name="target" type="agent"/>
    <Key name="visible" type="bool"/>
    <Key name="distance" type="number"/>
    <Key name="corpse" type="agent"/>
    <Key name="next_missile" type="number" default="0"/>
  </Blackboard>

  <BehaviorTree ID="Monster">
    <On message="OnDamage" do="in_pain := in_pain or random(0, 256) &lt; pain_chance"/>
    <On message="OnDeath" value="{force}"/>
    <On message="OnRevived" do="unset(force); in_pain := false"/>
    <StateMachine>

      <State name="alive">
        <Transition to="gib" when="force >= gib_force"/>
        <Transition to="die" when="is_set(force)"/>
        <Perceive target="{target}" visible="{visible}" distance="{distance}">
          <Parallel>
            <Repeat num_cycles="-1" _skipIf="!raises_the_dead">
              <Sequence>
                <ForceSuccess><RunQuery query="corpse" entity="{corpse}" _skipIf="is_set(corpse)"/></ForceSuccess>
                <Wait seconds="1"/>
              </Sequence>
            </Repeat>

            <StateMachine>
              <Transition to="pain" when="in_pain"/>

              <State name="spawn">
                <Transition to="see" when="is_set(target) or is_set(lure) or is_set(corpse)"/>
              </State>

              <State name="see">
                <Transition to="melee" when="visible and distance &lt; 1.9"/>
                <Transition to="heal" when="is_set(corpse)"/>
                <Transition to="missile" when="visible and has_missile and now() > next_missile" wait="0.4"/>
                <Transition to="spawn" when="!is_set(target) and !is_set(lure)"/>
                <Repeat num_cycles="-1">
                  <Fallback>
                    <TimeLimit seconds="2"><MoveTo target="{target}" tolerance="0.5"/></TimeLimit>
                    <TimeLimit seconds="8"><MoveTo target="{lure}" tolerance="3" _while="!is_set(target)" _post="unset(lure)"/></TimeLimit>
                    <ForceSuccess><TimeLimit seconds="0.4"><Wander radius="3"/></TimeLimit></ForceSuccess>
                  </Fallback>
                </Repeat>
              </State>

              <State name="melee">
                <Transition to="see" after="end"/>
                <SimpleParallel><Perform move="attack"/><KeepFacing target="{target}"/></SimpleParallel>
              </State>

              <State name="missile">
                <Transition to="see" after="end"/>
                <Script code="next_missile := now() + random(1.5, 3.5)"/>
                <SimpleParallel><PlayAnimation animation="throw" seconds="0.45"/><KeepFacing target="{target}"/></SimpleParallel>
                <Shoot mode="forced" once="true" seconds="0.4"/>
              </State>

              <State name="pain">
                <Transition to="see" after="end"/>
                <Script code="in_pain := false"/>
                <SimpleParallel><PlayAnimation animation="flinch" seconds="0.2"/><Perform move="flinch"/></SimpleParallel>
              </State>

              <State name="heal">
                <Transition to="see" after="end"/>
                <Sequence _post="unset(corpse)">
                  <TimeLimit seconds="8"><MoveTo target="{corpse}" tolerance="1.5"/></TimeLimit>
                  <PlayAnimation animation="pray" seconds="0.7"/>
                  <Revive target="{corpse}"/>
                </Sequence>
              </State>
            </StateMachine>
          </Parallel>
        </Perceive>
      </State>

      <State name="die"><Transition to="raise" when="!is_set(force)"/></State>
      <State name="gib"><Vanish/><AlwaysRunning/></State>
      <State name="raise">
        <Transition to="gib" when="force >= gib_force"/>
        <Transition to="die" when="is_set(force)"/>
        <Transition to="alive" after="end"/>
        <PlayAnimation animation="rise" seconds="1"/>
      </State>
    </StateMachine>
  </BehaviorTree>
</root>
