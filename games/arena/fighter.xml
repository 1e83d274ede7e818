<!-- The arena's NPC. Its queries are in queries.toml. -->
<root BTCPP_format="4" main_tree_to_execute="Fighter">
  <include path="roaming.xml"/>
  <BehaviorTree ID="Fighter">
    <!-- Only sight and damage give it a target. -->
    <Perceive by_sound="false" target="{target}" visible="{visible}" distance="{distance}" noise="{noise}"
              predicted="{predicted}" prediction="{lead_time}">
      <Vitals health="{health}">
        <Fallback>

          <Observe when="!is_set(target)" aborts="both">
            <SubTree ID="Roam" _autoremap="true"/>
          </Observe>

          <Fire mode="only_target" sweep="0.15" jump_every="{jump_every}">
            <Fallback>

              <!-- Once begun, it goes on to the hideout, however far that is from the target. -->
              <Observe when="health &lt;= low_health and distance &lt;= near" aborts="lower">
                <Sequence>
                  <SetState state="retreat"/>
                  <RunQuery query="retreat" result="{hideout}"/>
                  <MoveTo target="{hideout}"/>
                  <Wait seconds="0.3"/>
                </Sequence>
              </Observe>

              <Observe when="visible and distance &lt;= near" aborts="both">
                <Sequence>
                  <SetState state="strafe"/>
                  <IfThenElse>
                    <RunQuery query="combat" result="{step}"/>
                    <MoveTo target="{step}" tolerance="0.8" gait="run"/>
                    <Wait seconds="0.3"/>
                  </IfThenElse>
                </Sequence>
              </Observe>

              <Observe key="{visible}" is="true" aborts="both">
                <Sequence>
                  <SetState state="chase"/>
                  <MoveTo target="{target}" tolerance="3"/>
                </Sequence>
              </Observe>

              <Sequence>
                <SetState state="search"/>
                <ForceSuccess><MoveTo target="{predicted}" tolerance="1"/></ForceSuccess>
                <LookAround seconds="1.5"/>
              </Sequence>

            </Fallback>
          </Fire>

        </Fallback>
      </Vitals>
    </Perceive>
  </BehaviorTree>
</root>
