<root BTCPP_format="4" main_tree_to_execute="Captain">
  <include path="count.lua"/>
  <Blackboard>
    <Key name="rounds" type="integer" default="0"/>
    <Key name="posted" type="bool"/>
    <Key name="target" type="agent"/>
    <Key name="place" type="vector"/>
  </Blackboard>
  <BehaviorTree ID="Captain">
    <Perceive target="{target}">
      <Fire>
        <Utility>
          <Option name="Guard" weight="0.5"><SubTree ID="Guard" _autoremap="true"/></Option>
          <Option name="Rest"><Consider value="rounds" to="1000"/><Wait seconds="1"/></Option>
        </Utility>
      </Fire>
    </Perceive>
  </BehaviorTree>
  <BehaviorTree ID="Guard">
    <Sequence>
      <Planner>
        <Fact name="posted"/>
        <Goal name="Stand guard" wants="posted"/>
        <Step name="Walk" effects="posted">
          <RunQuery query="post" result="{place}"/>
          <Timeout msec="5000"><MoveTo target="{place}" tolerance="0.5"/></Timeout>
          <Count/>
        </Step>
      </Planner>
      <Script code="rounds += 1; posted := false"/>
    </Sequence>
  </BehaviorTree>
</root>
