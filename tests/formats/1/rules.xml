<FlowGraph>
  <Blackboard><Key name="visits" type="integer" default="0"/></Blackboard>
  <AreaTrigger name="square" area="square"/>
  <Attach name="flag" prop="flag"/>
  <Delay name="later" seconds="12"/>
  <Script name="count" code="visits += 1"/>
  <Wire from="square.enter" to="flag.attach later"/>
  <Wire from="later" to="count"/>
</FlowGraph>
