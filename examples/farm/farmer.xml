<root BTCPP_format="4">
  <include path="chores.lua"/>
  <Blackboard>
    <Key name="hunger" type="number" default="30"/>
    <Key name="fatigue" type="number" default="0"/>
    <Key name="has_axe" type="bool"/> <Key name="has_wood" type="bool"/>
    <Key name="has_water" type="bool"/> <Key name="fed" type="bool"/>
    <Key name="bed" type="vector"/> <Key name="well" type="vector"/> <Key name="field" type="vector"/>
    <Key name="kitchen" type="vector"/> <Key name="shed" type="vector"/> <Key name="woodpile" type="vector"/>
  </Blackboard>

  <BehaviorTree ID="Farmer">
    <Drain need="{hunger}" by="0.8">
      <Drain need="{fatigue}" by="0.5">
        <Utility>
          <Option name="Eat" commit="90">
            <Consider value="hunger" to="100" curve="square"/>
            <SubTree ID="Supper" _autoremap="true"/>
            <Script code="hunger := 0; fed := false"/>
          </Option>
          <Option name="Sleep" commit="40">
            <Consider value="fatigue" from="30" to="100"/>
            <MoveTo target="{bed}"/>
            <PlayAnimation animation="sleep" seconds="15"/>
            <Script code="fatigue := 0"/>
          </Option>
          <Option name="Hoe" weight="0.3">
            <Wander around="{field}" radius="3"/>
            <PlayAnimation animation="hoe" seconds="4"/>
          </Option>
        </Utility>
      </Drain>
    </Drain>
  </BehaviorTree>

  <BehaviorTree ID="Supper">
    <Planner>
      <Fact name="has_axe"/> <Fact name="has_wood"/> <Fact name="has_water"/> <Fact name="fed"/>
      <Goal name="Supper" wants="fed"/>
      <Step name="Fetch axe" effects="has_axe"><MoveTo target="{shed}"/></Step>
      <Step name="Chop" requires="has_axe" effects="has_wood"><MoveTo target="{woodpile}"/><Knock times="6"/></Step>
      <Step name="Gather twigs" effects="has_wood" cost="1 + fatigue / 10"><Wander/><Wait seconds="8"/></Step>
      <Step name="Draw water" effects="has_water"><MoveTo target="{well}"/><Wait seconds="3"/></Step>
      <Step name="Cook" requires="has_wood has_water" effects="fed !has_wood !has_water">
        <MoveTo target="{kitchen}"/>
        <Broadcast to="all" message="Supper"/>
        <Wait seconds="8"/>
      </Step>
    </Planner>
  </BehaviorTree>
</root>
