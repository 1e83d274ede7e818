<!-- A bench seats its user, and has it stand up however the sitting ends. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Sit">
    <Sequence>
      <MoveTo target="{spot}" facing="{facing}" tolerance="0.1" gait="walk" stay_put="true"/>
      <Cleanup>
        <Sequence><PlayAnimation animation="sit down"/><Announce type="sat"/><Occupy/></Sequence>
        <Sequence><PlayAnimation animation="stand up"/><Announce type="stood"/><Stop/></Sequence>
      </Cleanup>
    </Sequence>
  </BehaviorTree>
</root>
