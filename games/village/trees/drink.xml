<!-- The tavern finds its guest a bench. The mug is put down before the bench has the guest stand up. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Drink">
    <Sequence>
      <SetState state="goes to the tavern"/>
      <Using behavior="sit">
        <Cleanup>
          <Sequence><SetState state="drinks"/><AlwaysRunning/></Sequence>
          <PlayAnimation animation="put down the mug" seconds="0.4"/>
        </Cleanup>
      </Using>
    </Sequence>
  </BehaviorTree>
</root>
