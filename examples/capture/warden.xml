<!-- Walks a beat, and tells the rules of any raider that comes within its reach. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Warden">
    <StateMachine>
      <State name="Patrol">
        <Transition to="Seize" on="OnCloseContact"/>
        <FollowRoute pause="1"/>
      </State>
      <State name="Seize">
        <Transition to="Patrol" after="end"/>
        <Broadcast to="level" message="Seized" value="{thief}"/>
        <Wait seconds="4"/>
      </State>
    </StateMachine>
    <On message="OnCloseContact" sender="{thief}"/>
  </BehaviorTree>
</root>
