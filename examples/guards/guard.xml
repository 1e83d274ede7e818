<!-- A guard: patrols, chases whom it sees, and searches where it last knew them to be. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <!-- Perceive keeps these keys up to date. {position} is the last known place, and is unset once forgotten. -->
    <Perceive visible="{visible}" position="{position}">
      <!-- The first branch that applies runs. aborts="lower" lets a branch interrupt those below it. -->
      <Fallback>

        <Observe key="{visible}" is="true" aborts="lower">
          <Sequence>
            <SetState state="chase"/>
            <!-- At top speed, after the target while it is in view, and then to where it vanished. -->
            <!-- If it cannot get there, it stands as near as it can and watches. -->
            <ForceSuccess>
              <MoveTo target="{position}" tolerance="2"/>
            </ForceSuccess>
            <Face target="{position}"/>
            <Wait seconds="0.5"/>
          </Sequence>
        </Observe>

        <!-- The target is out of view but remembered, or was only heard. -->
        <Observe key="{position}" is="set" aborts="lower">
          <Sequence>
            <SetState state="search"/>
            <MoveTo target="{position}" tolerance="1" speed="2"/>
            <LookAround seconds="2"/>
            <Repeat num_cycles="2">
              <Wander radius="5" speed="1.6"/>
            </Repeat>
            <LookAround seconds="2"/>
          </Sequence>
        </Observe>

        <Sequence>
          <SetState state="patrol"/>
          <!-- The route is in scenario.toml. After a chase, it goes on from where it left off. -->
          <FollowRoute speed="1.4" pause="1"/>
        </Sequence>

      </Fallback>
    </Perceive>
  </BehaviorTree>
</root>
