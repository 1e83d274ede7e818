<root BTCPP_format="4">
  <BehaviorTree ID="Dog">
    <On message="Supper" sender="{cook}"/>
    <On message="OnInterestingSoundHeard" value="{sound}"/>
    <Schedules>
      <Bit name="supper" on="Supper"/>
      <Bit name="noise" on="OnInterestingSoundHeard"/>
      <Schedule name="Beg" needs="supper"><MoveTo target="{cook}" tolerance="1"/><Wait seconds="6"/></Schedule>
      <Schedule name="Sniff" needs="noise" interrupts="supper"><MoveTo target="{sound}" tolerance="2"/><LookAround/></Schedule>
      <Schedule name="Roam" interrupts="supper noise"><Wander speed="1"/><Wait seconds="3" deviation="2"/></Schedule>
    </Schedules>
  </BehaviorTree>
</root>
