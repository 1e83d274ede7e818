<!-- The only scripted part: when the tavern is full, he knocks the drunk out and stays. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Stranger">
    <Sequence>
      <Wait seconds="110"/>
      <MoveTo target="{victim}" tolerance="0.5"/>
      <Commit deed="assault" victim="{victim}"/>
      <Send message="Struck" to="{victim}"/>
      <AlwaysRunning/>
    </Sequence>
  </BehaviorTree>
</root>
