<!-- An intruder: sneaks along its route, runs from guards, and lies low before it tries again. -->
<root BTCPP_format="4">
  <!-- A scenario can give each agent its own values for these keys. -->
  <Blackboard>
    <Key name="hide_seconds" type="number" default="10"/>
    <Key name="scared" type="bool" default="false"/>
    <Key name="danger" type="vector"/>
  </Blackboard>

  <BehaviorTree ID="Intruder">
    <!-- The faster it moves, the further away guards hear it. -->
    <Footsteps range="2">
      <Perceive position="{danger}">
        <Fallback>

          <Observe key="{danger}" is="set" aborts="lower">
            <Sequence>
              <SetState state="flee"/>
              <SetBlackboard output_key="scared" value="true"/>
              <!-- It picks a new way out every few seconds, in case this one is cut off. -->
              <ForceSuccess>
                <Timeout msec="5000">
                  <Flee from="{danger}" distance="25"/>
                </Timeout>
              </ForceSuccess>
            </Sequence>
          </Observe>

          <Observe key="{scared}" is="true">
            <Sequence>
              <SetState state="hide"/>
              <Wait seconds="{hide_seconds}" deviation="2"/>
              <SetBlackboard output_key="scared" value="false"/>
            </Sequence>
          </Observe>

          <Sequence>
            <SetState state="sneak"/>
            <FollowRoute speed="1.1" pause="2"/>
          </Sequence>

        </Fallback>
      </Perceive>
    </Footsteps>
  </BehaviorTree>
</root>
